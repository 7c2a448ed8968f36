"""Plain ways to tell the caller to take each step that a task's solution may hold."""


def _switch(state: str, subject: str) -> tuple[str, ...]:
    verb = "enable" if state == "on" else "disable"
    return (f"turn {state} {subject}", f"switch {state} {subject}", f"{verb} {subject}")


STEP_CUES = {
    "toggle_airplane_mode": _switch("off", "airplane"),
    "toggle_data": (*_switch("on", "mobile data"), *_switch("on", "cellular data")),
    "toggle_roaming": _switch("on", "data roaming"),
    "toggle_data_saver_mode": _switch("off", "saver"),
    "toggle_wifi_calling": _switch("off", "wifi calling"),
    "disconnect_vpn": _switch("off", "VPN"),
    "reseat_sim_card": ("reseat SIM", "take SIM out", "remove SIM", "reinsert SIM"),
    "reset_apn_settings": ("reset APN", "reset access point"),
    "reboot_device": ("restart phone", "reboot phone", "restart device"),
    "set_network_mode_preference": ("set 4G 5G", "change 4G 5G", "switch 4G 5G"),
    "grant_app_permission": ("grant permission", "allow permission"),
    "make_payment": ("pay request", "accept request"),
}
