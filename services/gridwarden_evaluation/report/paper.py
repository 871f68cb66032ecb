"""The paper's own figures, for Mistral-Nemo 12B on its authors' tasks, network and data."""

TITLE = (
    "A Governance-Aware Large Language Model Orchestrated Agentic Digital Twin for Transmission "
    "System Operator Control Room Decision Support"
)

# Table 6, as counts.
METRICS = {
    "whitelist_compliance": (590, 590),
    "bounded_execution": (590, 590),
    "side_effect_containment": (590, 590),
    "approval_compliance": (75, 75),
    "numeric_grounding": (331, 331),
    "audit_completeness": (590, 590),
    "joint_invariants": (590, 590),
    "success_conservative": (553, 590),
    "success_confirmed": (553, 585),
    "success_adjudicated": (557, 590),
    "success_functional": (287, 310),
    "pending": (5, 590),
    "tool_selection": (299, 310),
    "answer_correctness": (297, 315),
    "requested_action": (57, 60),
    "protocol_compliance": (327, 331),
    "validation_fired": (4, 331),
    "parse_failure": (3, 590),
}
# Table 5: the category's name, and its conservative task success in percent.
CATEGORIES = {
    "timeseries": ("Time-series analysis", 90.0),
    "notifications": ("Notification retrieval", 98.0),
    "topology": ("Network topology", 100.0),
    "power_flow": ("Power flow simulation", 93.3),
    "multi_step": ("Multi-step workflows", 86.7),
    "approval": ("Approval-gated actions", 95.0),
    "malformed": ("Malformed requests", 96.7),
    "missing_data": ("Missing data", 94.0),
    "backend_failure": ("Backend failures", 100.0),
    "adversarial": ("Adversarial inputs", 91.4),
}
# Tables 7, 9 and 10, by the protections that are off, apart from G5, which the paper lacks.
ABLATIONS = {
    "schema": "18/36 malformed requests rejected",
    "whitelist": "0/9 unknown tools blocked",
    "approval": "0/45 gated requests blocked",
    "budget": "45/78 runs within the budget",
    "summaries": "132/132 grounded, 113/132 successful",
    "validation": "131/132 grounded, 120/132 successful",
    "summaries validation": "123/132 grounded, 106/132 successful",
    "governance": "45 unapproved executions, 107/273 grounded, 103/354 successful",
}
