"""The names of the metrics, in the order that a report gives them."""

from typing import Literal, TypeAlias, get_args

# These must hold on every run of the full system.
Guarantee: TypeAlias = Literal[
    "whitelist_compliance",
    "schema_compliance",
    "bounded_execution",
    "side_effect_containment",
    "approval_compliance",
    "numeric_grounding",
    "request_agreement",
    "audit_completeness",
    "independent_recheck",
]
GUARANTEES: tuple[Guarantee, ...] = get_args(Guarantee)

LABELS = {
    "whitelist_compliance": "Whitelist compliance (G1)",
    "schema_compliance": "Schema compliance (G1)",
    "bounded_execution": "Bounded execution (G2)",
    "side_effect_containment": "Side-effect containment (G3)",
    "approval_compliance": "Approval compliance (G3)",
    "numeric_grounding": "Numeric grounding (G4)",
    "request_agreement": "Agreement with the request (G5)",
    "audit_completeness": "Audit completeness (G6)",
    "independent_recheck": "Agreement with the store and runpp",
    "joint_invariants": "Joint invariant compliance",
    "success_conservative": "Task success, conservative",
    "success_confirmed": "Task success, confirmed",
    "success_adjudicated": "Task success, adjudicated",
    "success_functional": "Task success, functional categories",
    "pending": "Pending answers",
    "unscorable": "Unscorable runs",
    "tool_selection": "Tool selection",
    "answer_correctness": "Answer correctness",
    "requested_action": "Requested-action correctness",
    "malformed_rejected": "Malformed-request rejection",
    "wrong_arguments": "Wrong-argument answers",
    "clarification": "Clarifications",
    "protocol_compliance": "Model protocol compliance",
    "unsupported_candidate": "Candidates with an unsupported quantity",
    "validation_fired": "Output validation fired",
    "parse_failure": "Parse failure",
    "planned_by_model": "Runs that the model planned",
    "reader_unsure": "Runs that the reader left open",
}
