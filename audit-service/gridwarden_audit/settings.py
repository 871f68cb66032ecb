from pathlib import Path

from gridwarden_runtime.settings import Credential, Settings, StoreSettings


class AuditSettings(StoreSettings):
    audit_credential: Credential
    # Admits the witness, which may read the trail and its checkpoint, and nothing else.
    witness_credential: Credential | None = None
    # An Ed25519 private key in PEM. Unset, one is made in the data directory at first start.
    audit_key_file: Path | None = None

    def local_defaults(self) -> list[str]:
        return super().local_defaults() + ([] if self.audit_key_file else ["audit_key_file"])


class WitnessSettings(Settings):
    audit_url: str
    witness_credential: Credential
    # Ed25519 public keys in PEM: the present one, and any that it replaced.
    audit_public_key_file: Path
