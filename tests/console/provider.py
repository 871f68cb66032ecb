"""oidc-provider-mock on loopback, with what it lacks for a browser: CORS, public clients, PKCE."""

import hashlib
import threading
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import patch

import flask
from authlib.oauth2.rfc6749 import AuthorizationCodeGrant, RefreshTokenGrant
from oidc_provider_mock import User, app
from werkzeug.serving import make_server

USERS = [User(sub="desk-1", claims={"roles": ["operator"]}), User(sub="visitor", claims={})]
PUBLIC = {"attribute": "TOKEN_ENDPOINT_AUTH_METHODS", "new": ["none"]}


@contextmanager
def provider():
    mock, seen = app(user_claims=USERS, require_nonce=True), SimpleNamespace(grants=[])

    @mock.before_request
    def require_pkce():
        query, form = flask.request.args, flask.request.form
        if query.get("code_challenge_method") == "S256":
            seen.challenge = query["code_challenge"]
        if grant := form.get("grant_type"):
            seen.grants.append(grant)
        if grant == "authorization_code":
            digest = hashlib.sha256(form["code_verifier"].encode()).digest()
            if urlsafe_b64encode(digest).decode().rstrip("=") != seen.challenge:
                return {"error": "invalid_grant", "error_description": "Wrong verifier."}, 400
        return None

    @mock.after_request
    def allow_browsers(response):
        response.headers["access-control-allow-origin"] = "*"
        # A refresh gives an ID token again, as most providers' does.
        if flask.request.form.get("grant_type") and response.status_code == 200:
            seen.id_token = response.json.get("id_token") or seen.id_token
            response.data = flask.json.dumps({**response.json, "id_token": seen.id_token})
        return response

    server = make_server("127.0.0.1", 0, mock, threaded=True)
    seen.issuer = f"http://127.0.0.1:{server.server_port}"
    thread = threading.Thread(target=server.serve_forever, args=(0.05,))
    with patch.object(AuthorizationCodeGrant, **PUBLIC), patch.object(RefreshTokenGrant, **PUBLIC):
        thread.start()
        try:
            yield seen
        finally:
            server.shutdown()
            thread.join()
            server.server_close()
