"""The caller's side of the job: one change at a time, each followed by a test, until the phone works."""

from collections.abc import Callable
from typing import TypeVar

from voicebench.reference.dialogue import Dialogue
from voicebench.reference.playbooks.telecom import screens

T = TypeVar("T")

_AIRPLANE_MODE = "Please make sure that airplane mode is off."
_NETWORK_MODE = "Please set your preferred network mode to 4G/5G preferred."
_RESTART = "Please restart your phone."
_SPEED_FIXES = (
    "Please make sure that data saver is off.",
    _NETWORK_MODE,
    "If a VPN is connected, please disconnect it.",
)
_PICTURE_FIXES = (
    "Please make sure that Wi-Fi calling is off.",
    "Please give the messaging app the SMS permission.",
    "Please give the messaging app the storage permission.",
    _NETWORK_MODE,
)


async def restore_service(call: Dialogue, *, after_suspension: bool = False) -> bool:
    """Tries each fix for no service until one works.

    After a suspension the SIM card has been checked already.
    """
    return (
        (after_suspension and await _has_signal(call, _RESTART))
        or await _has_signal(call, _AIRPLANE_MODE)
        or (not after_suspension and await check_sim(call) and await _has_signal(call))
        or await _has_signal(call, await _reset_apn(call))
    )


async def restore_data(call: Dialogue, *, abroad: bool) -> bool:
    speed = await _connect(call, abroad=abroad)
    for fix in _SPEED_FIXES:
        if speed == "slow":
            speed = await _speed(call, fix)
    return speed == "excellent"


async def restore_pictures(call: Dialogue, *, abroad: bool) -> bool:
    if await _connect(call, abroad=abroad) == "none":
        return False
    for fix in _PICTURE_FIXES:
        if await _sends_picture(call, fix):
            return True
    return await _sends_picture(call, await _reset_apn(call))


async def check_sim(call: Dialogue) -> bool:
    """Whether the SIM card had to be put back in. A locked one ends the call with a transfer."""
    if await _sim(call) != "missing":
        return False
    await _sim(call, "Please take the SIM card out and put it back in.")
    return True


async def _connect(call: Dialogue, *, abroad: bool) -> screens.Speed:
    speed = await _speed(call, "Please make sure that mobile data is on.")
    if speed == "none" and abroad:
        speed = await _speed(call, "Please make sure that data roaming is on in your phone's settings.")
    if speed == "none" and await restore_service(call):
        speed = await _speed(call)
    return speed


async def _reset_apn(call: Dialogue) -> str:
    """Has the caller reset the settings, and gives the step that must follow."""
    await call.ask("Please reset your APN settings, and tell me when you have.", str)
    return _RESTART


async def _sim(call: Dialogue, fix: str = "") -> screens.Sim:
    status = await _test(call, fix, "What does the SIM status say?", screens.sim)
    if status == "locked":
        call.say("I can't unlock a SIM card from here.")
        await call.transfer("The SIM card is locked.")
    return status


async def _has_signal(call: Dialogue, fix: str = "") -> bool:
    return await _test(call, fix, "Does the status bar show a signal?", screens.signal)


async def _speed(call: Dialogue, fix: str = "") -> screens.Speed:
    return await _test(call, fix, "Now run a speed test.", screens.speed)


async def _sends_picture(call: Dialogue, fix: str) -> bool:
    return await _test(call, fix, "Now try to send a picture message.", screens.picture_sent)


async def _test(call: Dialogue, fix: str, test: str, read: Callable[[str], T | None]) -> T:
    """Asks for a fix and its test, and reads the result.

    A caller who missed the turn hears both again; one who has only made the fix hears only the test.
    """
    return await call.ask(f"{fix} {test}".strip(), read, again=test)
