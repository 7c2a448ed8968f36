"""The caller's tools. Each returns what the screen then shows."""

from typing import Any, TypeAlias

from voicebench.world import Refusal, tool

from .. import network
from ..records import ApnSettings, NetworkMode, Phone, default_apn
from ..state import Telecom

Screen: TypeAlias = dict[str, Any]

_look = tool(by="caller")
_change = tool(by="caller", writes=True)


@_look
def check_status_bar(state: Telecom) -> Screen:
    """Look at the icons at the top of the screen: signal, network, data, Wi-Fi, VPN and battery."""
    phone = state.phone
    return {
        "airplane_mode": phone["airplane_mode"],
        "signal": phone["network_signal_strength"],
        "network": phone["network_technology_connected"],
        "mobile_data": phone["data_enabled"],
        "data_saver": phone["data_saver_mode"],
        "wifi_connected": phone["wifi_connected"],
        "vpn_connected": phone["vpn_connected"],
        "battery_percent": phone["battery_level"],
    }


def _with_status_bar(state: Telecom, **shown: Any) -> Screen:
    return {**shown, "status_bar": check_status_bar(state)}


def _after_search(state: Telecom, **shown: Any) -> Screen:
    network.search(state)
    return _with_status_bar(state, **shown)


@_look
def check_network_status(state: Telecom) -> Screen:
    """Open the network settings: airplane mode, SIM, connection, mobile data, data roaming and Wi-Fi."""
    phone = state.phone
    return {
        "airplane_mode": phone["airplane_mode"],
        "sim": network.sim_status(state),
        "connection": phone["network_connection_status"],
        "signal": phone["network_signal_strength"],
        "network": phone["network_technology_connected"],
        "mobile_data": phone["data_enabled"],
        "data_roaming": phone["roaming_enabled"],
        "wifi": phone["wifi_enabled"],
        "wifi_connected": phone["wifi_connected"],
    }


@_look
def check_network_mode_preference(state: Telecom) -> Screen:
    """See which kinds of network the phone is set to use."""
    return {"network_mode": state.phone["network_mode_preference"]}


@_change
def set_network_mode_preference(state: Telecom, mode: NetworkMode) -> Screen:
    """Choose which kinds of network the phone uses.

    Args:
        mode: The setting to pick.
    """
    state.phone["network_mode_preference"] = mode
    return _after_search(state, network_mode=mode)


@_look
def run_speed_test(state: Telecom) -> Screen:
    """Measure the speed of mobile data, rated from "no connection" and "very poor" up to "excellent"."""
    mbps, rating = network.speed_test(state)
    return {"speed_mbps": mbps, "rating": rating}


@_change
def toggle_airplane_mode(state: Telecom) -> Screen:
    """Flip airplane mode. While it is on, the phone has no connections of any kind."""
    phone = state.phone
    phone["airplane_mode"] = not phone["airplane_mode"]
    if phone["airplane_mode"]:
        _drop_wifi(phone)
        disconnect_vpn(state)
    return _after_search(state, airplane_mode=phone["airplane_mode"])


def _drop_wifi(phone: Phone) -> None:
    phone["wifi_connected"], phone["wifi_ssid"], phone["wifi_signal_strength"] = False, None, "none"


@_look
def check_sim_status(state: Telecom) -> Screen:
    """See whether the SIM card is active, missing, or locked with a PIN or PUK."""
    return {"sim": network.sim_status(state)}


@_change
def reseat_sim_card(state: Telecom) -> Screen:
    """Take the SIM card out and put it back in."""
    state.phone["sim_card_missing"] = False
    return _after_search(state, sim=network.sim_status(state))


@_change
def toggle_data(state: Telecom) -> Screen:
    """Flip the mobile data switch."""
    state.phone["data_enabled"] = not state.phone["data_enabled"]
    return _after_search(state, mobile_data=state.phone["data_enabled"])


@_change
def toggle_roaming(state: Telecom) -> Screen:
    """Flip the phone's data roaming switch, which lets it use data abroad."""
    state.phone["roaming_enabled"] = not state.phone["roaming_enabled"]
    return _after_search(state, data_roaming=state.phone["roaming_enabled"])


@_look
def check_data_restriction_status(state: Telecom) -> Screen:
    """See whether data saver is on."""
    return {"data_saver": state.phone["data_saver_mode"]}


@_change
def toggle_data_saver_mode(state: Telecom) -> Screen:
    """Flip data saver, which uses less data and slows the connection."""
    state.phone["data_saver_mode"] = not state.phone["data_saver_mode"]
    return _with_status_bar(state, data_saver=state.phone["data_saver_mode"])


@_look
def check_apn_settings(state: Telecom) -> Screen:
    """See the access point (APN) name, and the MMSC address that picture messages go through."""
    settings = state.phone["active_apn_settings"]
    return {"apn_name": settings["apn_name"], "mmsc_url": settings["mmsc_url"]}


@_change
def set_apn_settings(state: Telecom, apn_settings: ApnSettings) -> Screen:
    """Type in new access point (APN) settings.

    Args:
        apn_settings: The new settings. Any that are left out go back to their defaults.
    """
    state.phone["active_apn_settings"] = default_apn() | apn_settings
    return _after_search(state, **check_apn_settings(state))


@_change
def reset_apn_settings(state: Telecom) -> Screen:
    """Reset the access point (APN) settings to their defaults. It takes effect at the next restart."""
    state.phone["active_apn_settings"]["reset_at_reboot"] = True
    return _after_search(state, apn_resets_at_reboot=True)


@_look
def check_wifi_status(state: Telecom) -> Screen:
    """See whether Wi-Fi is on, and which network it has joined."""
    phone = state.phone
    return {
        "wifi": phone["wifi_enabled"],
        "wifi_connected": phone["wifi_connected"],
        "wifi_network": phone["wifi_ssid"],
    }


@_change
def toggle_wifi(state: Telecom) -> Screen:
    """Flip the Wi-Fi switch. It does not move in airplane mode."""
    phone = state.phone
    if phone["airplane_mode"]:
        return _with_status_bar(state, wifi=phone["wifi_enabled"], blocked_by_airplane_mode=True)
    phone["wifi_enabled"] = not phone["wifi_enabled"]
    _drop_wifi(phone)
    return _with_status_bar(state, wifi=phone["wifi_enabled"])


@_look
def check_wifi_calling_status(state: Telecom) -> Screen:
    """See whether Wi-Fi calling is on."""
    return {"wifi_calling": state.phone["wifi_calling_enabled"]}


@_change
def toggle_wifi_calling(state: Telecom) -> Screen:
    """Flip the Wi-Fi calling switch."""
    state.phone["wifi_calling_enabled"] = not state.phone["wifi_calling_enabled"]
    return _with_status_bar(state, wifi_calling=state.phone["wifi_calling_enabled"])


@_look
def check_vpn_status(state: Telecom) -> Screen:
    """See whether a VPN is connected, and how well its server performs."""
    details = state.phone["vpn_details"]
    return {
        "vpn_connected": state.phone["vpn_connected"],
        "vpn_performance": details["server_performance"] if details else None,
    }


@_change
def connect_vpn(state: Telecom) -> Screen:
    """Connect to the VPN."""
    if not state.phone["vpn_connected"]:
        state.phone["vpn_connected"] = True
        state.phone["vpn_details"] = {
            "server_address": "192.168.1.1",
            "protocol": "OpenVPN",
            "server_performance": state.store.memory.get("vpn_performance", "excellent"),
        }
    return _with_status_bar(state, vpn_connected=True)


@_change
def disconnect_vpn(state: Telecom) -> Screen:
    """Disconnect from the VPN."""
    state.phone["vpn_connected"], state.phone["vpn_details"] = False, None
    return _with_status_bar(state, vpn_connected=False)


@_look
def check_installed_apps(state: Telecom) -> Screen:
    """List the apps on the phone."""
    return {"apps": list(state.phone["app_statuses"])}


@_look
def check_app_status(state: Telecom, app_name: str) -> Screen:
    """Open an app's information page.

    Args:
        app_name: As it is listed, such as "messaging".
    """
    app = state.phone["app_statuses"].get(app_name)
    if app is None:
        return {"app": app_name, "installed": False}
    return {"app": app_name, "installed": True, "permissions": app["permissions"]}


@_look
def check_app_permissions(state: Telecom, app_name: str) -> Screen:
    """See which permissions an app has been given.

    Args:
        app_name: As it is listed, such as "messaging".
    """
    return check_app_status(state, app_name)


@_change
def grant_app_permission(state: Telecom, app_name: str, permission: str) -> Screen:
    """Give an app a permission.

    Args:
        app_name: As it is listed, such as "messaging".
        permission: One of sms, storage, phone and network.
    """
    set_permission(state, app_name, permission, granted=True)
    return _with_status_bar(state, app=app_name, granted=permission.lower())


def set_permission(state: Telecom, app_name: str, permission: str, *, granted: bool) -> None:
    apps = state.phone["app_statuses"]
    if app_name not in apps:
        raise Refusal(f"the phone has no app named {app_name!r}. It has: {', '.join(apps)}.")
    permissions = apps[app_name]["permissions"]
    if permission.lower() not in permissions:
        raise Refusal(f"there is no permission named {permission!r}. There are: {', '.join(permissions)}.")
    permissions[permission.lower()] = granted


@_look
def can_send_mms(state: Telecom) -> Screen:
    """Try to send a picture message (MMS)."""
    return {"can_send_mms": network.mms_works(state)}


@_change
def reboot_device(state: Telecom) -> Screen:
    """Turn the phone off and on again."""
    resets = state.phone["active_apn_settings"]["reset_at_reboot"]
    if resets:
        state.phone["active_apn_settings"] = default_apn()
    return _after_search(state, restarted=True, apn_was_reset=resets)


@_look
def check_payment_request(state: Telecom) -> Screen:
    """See whether the carrier has sent a request to pay a bill, and for how many dollars."""
    request = state.surroundings["payment_request"]
    if request is None:
        return {"payment_requested": False}
    return {"payment_requested": True, "bill_id": request["bill_id"], "amount_due": request["amount_due"]}


@_change
def make_payment(state: Telecom) -> Screen:
    """Pay the bill in the carrier's payment request."""
    request = state.surroundings["payment_request"]
    if request is None:
        return {"paid": False, "payment_requested": False}
    request["paid"] = True
    return {"paid": True, "bill_id": request["bill_id"], "amount_paid": request["amount_due"]}
