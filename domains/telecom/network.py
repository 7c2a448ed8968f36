"""What the phone can do, given its settings and its line."""

from .state import Telecom

_TECHNOLOGY = {"4g_5g_preferred": "5G", "4g_only": "4G", "3g_only": "3G", "2g_only": "2G"}
_BASE_MBPS = {"2G": 0.25, "3G": 3.0, "4G": 55.0, "5G": 275.0}
_SIGNAL_FACTOR = {"poor": 0.2, "fair": 0.5, "good": 0.8, "excellent": 1.0}
_POOR_VPN_FACTOR, _DATA_SAVER_FACTOR = 0.1, 0.2
_RATING_BELOW_MBPS = {"very poor": 1, "poor": 5, "fair": 25, "good": 100}


def search(state: Telecom) -> None:
    phone, around = state.phone, state.surroundings
    cut_off = (
        sim_status(state) != "active"
        or phone["airplane_mode"]
        or phone["active_apn_settings"]["apn_name"] == "broken"
        or not around["line_active"]
    )
    technology = "none" if cut_off else _TECHNOLOGY[phone["network_mode_preference"]]
    if technology == "5G" and around["signal_strength"].get("5G", "none") == "none":
        technology = "4G"
    phone["network_connection_status"] = "no_service" if cut_off else "connected"
    phone["network_technology_connected"] = technology
    phone["network_signal_strength"] = around["signal_strength"].get(technology, "none")


def sim_status(state: Telecom) -> str:
    return "missing" if state.phone["sim_card_missing"] else state.phone["sim_card_status"]


def data_works(state: Telecom) -> bool:
    phone, around = state.phone, state.surroundings
    return (
        not phone["airplane_mode"]
        and phone["network_signal_strength"] != "none"
        and phone["network_connection_status"] != "no_service"
        and phone["data_enabled"]
        and not around["mobile_data_usage_exceeded"]
        and (not around["is_abroad"] or (phone["roaming_enabled"] and around["roaming_allowed"]))
    )


def speed_test(state: Telecom) -> tuple[float, str]:
    """Megabits a second, and the rating."""
    if not data_works(state):
        return 0.0, "no connection"
    phone = state.phone
    mbps = (
        _BASE_MBPS[phone["network_technology_connected"]] * _SIGNAL_FACTOR[phone["network_signal_strength"]]
    )
    if phone["vpn_details"] and phone["vpn_details"]["server_performance"] == "poor":
        mbps *= _POOR_VPN_FACTOR
    if phone["data_saver_mode"]:
        mbps *= _DATA_SAVER_FACTOR
    mbps = round(mbps, 2)
    return mbps, next((rating for rating, bound in _RATING_BELOW_MBPS.items() if mbps < bound), "excellent")


def mms_works(state: Telecom) -> bool:
    phone = state.phone
    messaging = phone["app_statuses"].get("messaging")
    return (
        data_works(state)
        and phone["network_technology_connected"] != "2G"
        and phone["active_apn_settings"]["mmsc_url"] is not None
        and not (phone["wifi_calling_enabled"] and phone["wifi_calling_mms_over_wifi"])
        and messaging is not None
        and messaging["permissions"]["sms"]
        and messaging["permissions"]["storage"]
    )
