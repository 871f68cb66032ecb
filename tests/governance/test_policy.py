import pytest

from gridwarden_governance.policy import read_policy
from gridwarden_runtime.errors import InvalidInputError
from tests.support.stack import OUTAGE_ARGS, PEAK, PEAK_ARGS


@pytest.fixture
def policy(tmp_path):
    def write(text):
        (tmp_path / "policy.toml").write_text(text)
        return tmp_path / "policy.toml"

    return write


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[tools.run_load_forecast]\napproval = "none"', "without approval"),
        ("[tools.canary_probe]\nenabled = true", "unknown tools: canary_probe"),
        ('[tools.screen_n1]\nroles = ["guest"]', "tools.screen_n1.roles"),
        ("[tools.screen_n1]\nenable = false", "tools.screen_n1.enable"),
        ("[tools", "TOML"),
    ],
)
def test_a_bad_policy_names_its_fault(policy, text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read_policy(policy(text))


async def test_a_disabled_tool_is_neither_listed_nor_run(stack, policy):
    async with stack.client(
        policy_file=policy("[tools.get_timeseries]\nenabled = false")
    ) as client:
        assert "get_timeseries" not in [
            tool["name"] for tool in (await client.get("/tools/"))["tools"]
        ]
        assert (await client.chat(PEAK))["code"] == "unknown_tool"


async def test_a_read_only_tool_can_be_made_to_wait_for_approval(stack, policy):
    async with stack.client(
        policy_file=policy('[tools.get_timeseries]\napproval = "proposer"')
    ) as client:
        proposal = await client.act("get_timeseries", PEAK_ARGS)
        assert proposal["type"] == "approval_request"
        assert (await client.decide("/approve/", proposal)).json()["type"] == "answer"


async def test_a_second_person_approves_and_the_proposer_cannot(stack, policy):
    file = policy('[tools.simulate_with_line_outages]\napproval = "second_person"')
    async with stack.client(policy_file=file) as client:
        proposal = await client.act("simulate_with_line_outages", OUTAGE_ARGS)
        assert proposal["approval"]["token"] is None
        assert not (await client.get("/approvals/"))["approvals"]
        theirs = {
            **proposal,
            "approval": (await client.get("/approvals/", "operator2"))["approvals"][-1],
        }
        assert (await client.decide("/approve/", theirs)).status_code == 403
        assert (await client.decide("/approve/", theirs, "operator2")).json()["type"] == "answer"
        assert (await client.events(proposal, "approval_consumed"))[0]["user"] == "operator2"


async def test_a_proposal_is_stale_under_another_policy(stack, rules, policy):
    proposal = await rules.act("simulate_with_line_outages", OUTAGE_ARGS)
    async with stack.client(policy_file=policy("[tools.screen_n1]\nenabled = false")) as client:
        listed = {**proposal, "approval": (await client.get("/approvals/"))["approvals"][-1]}
        assert (await client.decide("/approve/", listed)).json()["code"] == "proposal_stale"
