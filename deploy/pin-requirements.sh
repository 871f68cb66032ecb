#!/bin/sh
# Pins each image's requirements to the versions that the tests run on. Needs uv.
set -eu
cd "$(dirname "$0")/.."

for wanted in ./*-service/requirements.in deploy/requirements/build.in; do
    uv pip compile --quiet --no-header --no-annotate --python-platform linux \
        --python-version 3.11.14 --constraint requirements.lock "$wanted" \
        --output-file "${wanted%.in}.txt"
done
