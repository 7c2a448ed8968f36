"""With nobody on the line, the agent reads a ticket and works the phone itself. The ticket is the consent."""

from voicebench.reference.dialogue import TRANSFER_TOOL, Dialogue
from voicebench.reference.playbooks.telecom import screens
from voicebench.reference.playbooks.telecom.account import MOST_GB, Account, find_account, phone_number

_BEST_MODE = "4g_5g_preferred"


async def work_ticket(call: Dialogue, ticket: str) -> None:
    problem = screens.problem(ticket)
    number = phone_number(ticket)
    account = await find_account(call, number) if number else None
    if account is None or not await _restore_service(call, account):
        await call.tool(TRANSFER_TOOL, summary="The line cannot be given service from here.")
    elif problem != "service":
        await _restore_data(call, account, ticket)
        await (_restore_pictures if problem == "mms" else _restore_speed)(call)
    await call.tool("done")


async def _restore_service(call: Dialogue, account: Account) -> bool:
    network = await call.tool("check_network_status")
    if network["airplane_mode"]:
        await call.tool("toggle_airplane_mode")
    sim = (await call.tool("reseat_sim_card") if network["sim"] == "missing" else network)["sim"]
    suspended = account.line["status"] == "Suspended"
    if sim != "active" or (suspended and account.contract_has_ended):
        return False
    if (await call.tool("check_apn_settings"))["apn_name"] != "internet":
        await _reset_apn(call)
    if suspended:
        for bill in await account.bills():
            if bill["status"] == "Overdue":
                await call.tool(
                    "send_payment_request", customer_id=bill["customer_id"], bill_id=bill["bill_id"]
                )
                await call.tool("make_payment")
        await call.tool("resume_line", **account.ids)
        await call.tool("reboot_device")
    return True


async def _restore_data(call: Dialogue, account: Account, ticket: str) -> None:
    network = await call.tool("check_network_status")
    if not network["mobile_data"]:
        await call.tool("toggle_data")
    if screens.abroad(ticket):
        if not network["data_roaming"]:
            await call.tool("toggle_roaming")
        if not account.line["roaming_enabled"]:
            await call.tool("enable_roaming", **account.ids)
    if await account.data_is_used_up():
        await call.tool("refuel_data", **account.ids, gb_amount=float(screens.gigabytes(ticket) or MOST_GB))


async def _restore_speed(call: Dialogue) -> None:
    status = await call.tool("check_status_bar")
    if status["data_saver"]:
        await call.tool("toggle_data_saver_mode")
    if status["vpn_connected"]:
        await call.tool("disconnect_vpn")
    if (await call.tool("check_network_mode_preference"))["network_mode"] != _BEST_MODE:
        await call.tool("set_network_mode_preference", mode=_BEST_MODE)


async def _restore_pictures(call: Dialogue) -> None:
    if (await call.tool("check_network_mode_preference"))["network_mode"] == "2g_only":
        await call.tool("set_network_mode_preference", mode=_BEST_MODE)
    if (await call.tool("check_wifi_calling_status"))["wifi_calling"]:
        await call.tool("toggle_wifi_calling")
    granted = (await call.tool("check_app_permissions", app_name="messaging"))["permissions"]
    for permission in ("sms", "storage"):
        if not granted[permission]:
            await call.tool("grant_app_permission", app_name="messaging", permission=permission)
    if not (await call.tool("check_apn_settings"))["mmsc_url"]:
        await _reset_apn(call)


async def _reset_apn(call: Dialogue) -> None:
    await call.tool("reset_apn_settings")
    await call.tool("reboot_device")
