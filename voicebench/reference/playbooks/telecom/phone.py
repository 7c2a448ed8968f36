"""The caller's side of the job: one fix at a time, each followed by a test, until the phone works."""

from voicebench.reference.dialogue import Call
from voicebench.reference.playbooks.telecom import screens

_AIRPLANE_MODE = "Please make sure that airplane mode is off."
_NETWORK_MODE = "Please set your preferred network mode to 4G/5G preferred."
_RESET_APN = "Please reset your APN settings, and then restart the phone."
_SPEED_FIXES = (
    "Please make sure that data saver is off.",
    _NETWORK_MODE,
    "If a VPN is connected, please disconnect it.",
)
_PICTURE_FIXES = (
    _NETWORK_MODE,
    "Please make sure that Wi-Fi calling is off.",
    "Please give the messaging app the SMS permission and the storage permission.",
    _RESET_APN,
)


async def restore_service(call: Call, *, after_suspension: bool = False) -> bool:
    if after_suspension:
        call.say(_AIRPLANE_MODE)
        return await _has_signal(call, "Then restart your phone.") or await _has_signal(call, _RESET_APN)
    return await _has_signal(call, _AIRPLANE_MODE) or await _find_signal(call)


async def restore_data(call: Call, *, abroad: bool) -> bool:
    speed = await _connect(call, abroad=abroad)
    for fix in _SPEED_FIXES:
        if speed == "slow":
            speed = await _speed(call, fix)
    return speed == "excellent"


async def restore_pictures(call: Call, *, abroad: bool) -> bool:
    if await _connect(call, abroad=abroad) == "none":
        return False
    for fix in ("", *_PICTURE_FIXES):
        call.say(fix)
        question = "Try sending a picture message. Does it go through?"
        if await call.ask(question, screens.picture_sent, hint="Sending a picture message."):
            return True
    return False


async def _connect(call: Call, *, abroad: bool) -> screens.Speed:
    call.say(_AIRPLANE_MODE)
    speed = await _speed(call, "Make sure that mobile data is on.")
    if speed == "none" and abroad:
        speed = await _speed(call, "Please make sure that data roaming is on in your phone's settings.")
    if speed == "none" and (await _has_signal(call, "") or await _find_signal(call)):
        speed = await _speed(call, "")
    return speed


async def check_sim(call: Call) -> bool:
    """Whether the SIM card had to be put back in. A locked one ends the call with a transfer."""
    if await _sim(call, "") != "missing":
        return False
    await _sim(call, "Please take the SIM card out and put it back in.")
    return True


async def _find_signal(call: Call) -> bool:
    return (await check_sim(call) and await _has_signal(call, "")) or await _has_signal(call, _RESET_APN)


async def _sim(call: Call, fix: str) -> screens.Sim:
    call.say(fix)
    status = await call.ask("Check the SIM card's status. What does it say?", screens.sim, hint="SIM card.")
    if status == "locked":
        call.say("I can't unlock a SIM card from here.")
        await call.transfer("The SIM card is locked.")
    return status


async def _has_signal(call: Call, fix: str) -> bool:
    call.say(fix)
    return await call.ask("Look at the status bar. Do you have a signal?", screens.signal)


async def _speed(call: Call, fix: str) -> screens.Speed:
    call.say(fix)
    return await call.ask("Run a speed test. What does it say?", screens.speed, hint="The speed test.")
