"""Working the phone, and putting into words what it shows. All of it comes from the tools' results."""

import json
from typing import Any

from voicebench.caller.brain import CallerContext

from .steps import BEST_MODE, SWITCHES, USUALLY_ON, PhoneStep

Screen = dict[str, Any]

_APP = {"app_name": "messaging"}
# For each switch: its name in speech, the tool that shows it, its key there, and the tool that flips it.
_SWITCHES = {
    "airplane": ("airplane mode", "check_network_status", "airplane_mode", "toggle_airplane_mode"),
    "data": ("mobile data", "check_network_status", "mobile_data", "toggle_data"),
    "roaming": ("data roaming", "check_network_status", "data_roaming", "toggle_roaming"),
    "saver": ("data saver", "check_data_restriction_status", "data_saver", "toggle_data_saver_mode"),
    "vpn": ("the VPN", "check_vpn_status", "vpn_connected", ""),
    "wifi": ("Wi-Fi", "check_wifi_status", "wifi", "toggle_wifi"),
    "wifi_calling": ("Wi-Fi calling", "check_wifi_calling_status", "wifi_calling", "toggle_wifi_calling"),
}
_SCREENS = {
    "bar": "check_status_bar",
    "signal": "check_status_bar",
    "network": "check_network_status",
    "sim": "check_sim_status",
    "apn": "check_apn_settings",
    "mmsc": "check_apn_settings",
    "mode": "check_network_mode_preference",
    "permissions": "check_app_permissions",
    "sms": "check_app_permissions",
    "storage": "check_app_permissions",
    "apps": "check_installed_apps",
    "speed": "run_speed_test",
    "mms": "can_send_mms",
    "payment": "check_payment_request",
} | {name: _SWITCHES[name][1] for name in SWITCHES}
_MODES = {
    BEST_MODE: "4G 5G preferred",
    "4g_only": "4G only",
    "3g_only": "3G only",
    "2g_only": "2G only",
}
_SIM = {"locked_pin": "locked with a PIN", "locked_puk": "locked with a PUK code"}
_PERMISSIONS = {"sms": "SMS", "storage": "storage"}
_OTHER_CHANGES = {
    "sim": "take the SIM card out and put it back",
    "apn": "reset the APN settings",
    "phone": "restart the phone",
    "payment": "pay the bill",
}


class Stuck(Exception):
    """Raised when one of the phone's tools fails."""


class Handset:
    def __init__(self, context: CallerContext, *, technical: bool) -> None:
        self._use_tool, self._technical = context.use_tool, technical
        self._seen: dict[str, Screen] = {}

    def wake(self) -> None:
        """Forget what was seen, since the agent may have changed the line."""
        self._seen.clear()

    async def screen(self, subject: str) -> Screen:
        tool = _SCREENS[subject]
        if tool not in self._seen:
            self._seen[tool] = await self._use(tool, **(_APP if tool == "check_app_permissions" else {}))
        return self._seen[tool]

    def describe(self, subject: str, screen: Screen) -> list[str]:
        if subject in SWITCHES:
            return self._describe_switch(subject, screen)
        match subject:
            case "bar":
                shown = [name for name in ("saver", "vpn") if is_on(name, screen)]
                return [*self._describe_signal(screen), *(_stands(name, screen) for name in ("data", *shown))]
            case "signal":
                return self._describe_signal(screen)
            case "network":
                sim = [] if screen["sim"] == "active" else self.describe("sim", screen)
                return [
                    *self._describe_signal(screen),
                    *sim,
                    _stands("data", screen),
                    _stands("roaming", screen),
                ]
            case "sim":
                state = _SIM.get(screen["sim"], screen["sim"])
                return [
                    f"The SIM card is {state}." if self._technical else f"It says the SIM card is {state}."
                ]
            case "apn" | "mmsc":
                address = "is set" if screen["mmsc_url"] else "is missing"
                return [f"The APN name is {screen['apn_name']}.", f"The MMSC address {address}."]
            case "mode":
                return [f"The network mode is {_MODES[screen['network_mode']]}."]
            case "permissions" | "sms" | "storage":
                granted = screen.get("permissions", {})
                return [
                    f"The {label} permission is {'granted' if granted.get(name) else 'missing'}."
                    for name, label in _PERMISSIONS.items()
                ]
            case "apps":
                return [f"The apps are {', '.join(screen['apps'])}."]
            case "speed":
                is_measured = self._technical and screen["rating"] != "no connection"
                figure = f", at {screen['speed_mbps']:g} Mbps" if is_measured else ""
                return [f"The speed test says {screen['rating']}{figure}."]
            case "mms":
                sent = screen["can_send_mms"]
                return [
                    "The picture message went through." if sent else "The picture message failed to send."
                ]
        if screen["payment_requested"]:
            return [f"I see a payment request for ${screen['amount_due']:.2f}."]
        return ["I don't see any payment request."]

    def amiss(self, subject: str, screen: Screen) -> list[str]:
        """What is wrong among the things that `describe` reports."""
        things = {
            "bar": ("airplane", "data", "saver", "vpn"),
            "signal": ("airplane",),
            "network": ("airplane", "sim", "data", "roaming"),
            "permissions": tuple(_PERMISSIONS),
        }
        return [name for name in things.get(subject, (subject,)) if is_faulty(name, screen)]

    async def put(self, switch: str, on: bool) -> tuple[bool, str]:
        """Whether the switch had to move, and what to say."""
        label, _, key, toggle = _SWITCHES[switch]
        word = "on" if on else "off"
        if is_on(switch, await self.screen(switch)) == on:
            return False, f"{_capitalised(label)} is already {word}."
        shown = await self._use(toggle or ("connect_vpn" if on else "disconnect_vpn"))
        if shown[key] != on:
            raise Stuck
        return True, f"Okay, I have turned {label} {word}."

    async def do(self, subject: str, value: str) -> tuple[bool, list[str]]:
        """Whether anything was done, and what to say."""
        match subject:
            case "sim":
                shown = await self._use("reseat_sim_card")
                return True, ["Okay, I took it out and put it back.", *self.describe("sim", shown)]
            case "apn":
                await self._use("reset_apn_settings")
                return True, ["Okay, I have reset the APN settings."]
            case "phone":
                await self._use("reboot_device")
                return True, ["Okay, I have restarted the phone."]
            case "mode":
                if (await self.screen("mode"))["network_mode"] == value:
                    return False, [f"The network mode is already {_MODES[value]}."]
                await self._use("set_network_mode_preference", mode=value)
                return True, [f"Okay, I have set it to {_MODES[value]}."]
            case "payment":
                if not (shown := await self.screen("payment"))["payment_requested"]:
                    return False, self.describe("payment", shown)
                await self._use("make_payment")
                return True, ["Okay, I have paid the bill."]
        if not is_faulty(subject, await self.screen(subject)):
            return False, [f"The {_PERMISSIONS[subject]} permission is already granted."]
        await self._use("grant_app_permission", **_APP, permission=subject)
        return True, [f"Okay, I have granted the {_PERMISSIONS[subject]} permission."]

    def _describe_switch(self, switch: str, screen: Screen) -> list[str]:
        sentences = [_stands(switch, screen)]
        if not self._technical:
            sentences = [
                f"It looks like {_SWITCHES[switch][0]} is {'on' if is_on(switch, screen) else 'off'}."
            ]
        if switch == "vpn" and screen["vpn_performance"]:
            sentences.append(f"Its performance is {screen['vpn_performance']}.")
        if switch == "wifi" and screen["wifi"]:
            sentences.append(f"It is {'' if screen['wifi_connected'] else 'not '}connected to a network.")
        return sentences

    def _describe_signal(self, screen: Screen) -> list[str]:
        if screen["airplane_mode"]:
            plane = "Airplane mode is on." if self._technical else "I see a little airplane at the top."
            return ["There is no signal.", plane]
        if screen["signal"] == "none":
            return ["There is no signal."]
        return [f"The signal is {screen['signal']}, on {screen['network']}."]

    async def _use(self, tool: str, **arguments: str) -> Screen:
        if tool not in _SCREENS.values():
            self._seen.clear()
        result = await self._use_tool(tool, dict(arguments))
        if not result.ok:
            raise Stuck
        screen: Screen = json.loads(result.text)
        return screen


def reworded(subject: str, screen: Screen) -> list[str]:
    """Another way to report one of the tests, or nothing if there is none."""
    match subject:
        case "speed":
            return [f"The result of the speed test is {screen['rating']}."]
        case "mms":
            return [f"I {'can' if screen['can_send_mms'] else 'cannot'} send a picture message."]
        case "signal" if screen["signal"] == "none" and not screen["airplane_mode"]:
            return ["It says no service."]
    return []


def in_words(change: PhoneStep) -> str:
    """A change as the caller would name it, after "to"."""
    if change.subject in SWITCHES:
        label = _SWITCHES[change.subject][0]
        way = "off and on" if change.verb == "cycle" else change.verb
        return f"switch {label}" if change.verb == "flip" else f"turn {label} {way}"
    if change.subject == "mode":
        return f"set the network mode to {_MODES[change.value]}"
    if change.subject in _PERMISSIONS:
        return f"grant the {_PERMISSIONS[change.subject]} permission"
    return _OTHER_CHANGES[change.subject]


def is_on(switch: str, screen: Screen) -> bool:
    return bool(screen[_SWITCHES[switch][2]])


def is_faulty(subject: str, screen: Screen) -> bool:
    """Whether the screen shows something amiss, as the manual has it: only excellent speed will do."""
    if subject in SWITCHES:
        return is_on(subject, screen) != (subject in USUALLY_ON)
    match subject:
        case "bar" | "signal" | "network":
            return bool(screen["signal"] == "none")
        case "sim":
            return bool(screen["sim"] != "active")
        case "apn":
            return screen["apn_name"] != "internet" or not screen["mmsc_url"]
        case "mmsc":
            return not screen["mmsc_url"]
        case "mode":
            return bool(screen["network_mode"] != BEST_MODE)
        case "permissions" | "sms" | "storage":
            needed = [subject] if subject in _PERMISSIONS else _PERMISSIONS
            return not all(screen.get("permissions", {}).get(name) for name in needed)
        case "speed":
            return bool(screen["rating"] != "excellent")
        case "mms":
            return not screen["can_send_mms"]
        case "payment":
            return not screen["payment_requested"]
    return False


def _stands(switch: str, screen: Screen) -> str:
    return f"{_capitalised(_SWITCHES[switch][0])} is {'on' if is_on(switch, screen) else 'off'}."


def _capitalised(label: str) -> str:
    return label[0].upper() + label[1:]
