apiVersion: v2
name: gridwarden
description: A governed assistant for transmission grid control rooms
version: 0.1.0
appVersion: 0.1.0
# The first release in which a pod can sleep before it is stopped.
kubeVersion: ">=1.30.0-0"
