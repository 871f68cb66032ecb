# From the repository's root: docker build --file gateway-service/Dockerfile .
ARG BASE=python:3.11.14-slim-bookworm@sha256:65a93d69fa75478d554f4ad27c85c1e69fa184956261b4301ebaf6dbb0a3543d

FROM ${BASE} AS wheel
WORKDIR /build
COPY deploy/requirements/build.txt ./
RUN pip install --no-cache-dir --no-deps --requirement build.txt
COPY pyproject.toml README.md ./
COPY services/gridwarden_contracts services/gridwarden_contracts
COPY services/gridwarden_runtime services/gridwarden_runtime
COPY gateway-service/gridwarden_gateway gateway-service/gridwarden_gateway
RUN hatchling build --target wheel

FROM ${BASE}
WORKDIR /opt/gridwarden
COPY gateway-service/requirements.txt ./
RUN pip install --no-cache-dir --no-deps --only-binary :all: --requirement requirements.txt
COPY --from=wheel /build/dist ./
RUN pip install --no-cache-dir --no-deps ./*.whl
ENV GRIDWARDEN_ENVIRONMENT=production HOME=/tmp
USER 10001:10001
EXPOSE 8000
CMD ["python", "-m", "gridwarden_gateway", "--host", "0.0.0.0", "--port", "8000"]
