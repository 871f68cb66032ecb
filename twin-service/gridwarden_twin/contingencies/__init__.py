"""Power flows, outage studies and N-1 screening, judged against the limits."""
