import pytest

from voicebench.tau.write_guess import may_write
from voicebench.world.loading import domain_names, load_domain

WRITES = """rebook_flight assign_seat waiveFee crm.ticket.escalate_priority TOP_UP check_in_passenger checkout
get_or_create_cart update_search_preferences join_wait_list transfer_funds order_pizza stornieren 取消"""
OTHERS = """get_order getUserDetails crm_get_user flight_search order_lookup order_status list_all_airports
check_balance verify_identity think calculate transfer_to_human_agents transferCall end_call"""


@pytest.mark.parametrize("tool", WRITES.split())
def test_a_tool_is_a_write_unless_it_looks_like_a_read(tool):
    assert may_write(tool)


@pytest.mark.parametrize("tool", OTHERS.split())
def test_look_ups_and_handovers_are_not_writes(tool):
    assert not may_write(tool)


@pytest.mark.parametrize("name", domain_names())
def test_no_write_of_a_bundled_domain_would_be_missed(name):
    writes = [write.tool for write in load_domain(name).writes() if write.needs_consent]
    assert writes and all(map(may_write, writes))
