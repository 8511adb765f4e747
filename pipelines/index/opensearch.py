"""Feeds an OpenSearch index through the official client."""

import ipaddress
import json
import os
import random
from collections.abc import Iterator
from contextlib import contextmanager
from time import sleep
from typing import Any
from urllib.parse import urlsplit

from onoma.common.errors import OnomaError, needs_extra
from onoma.pipelines.index import bulk
from onoma.pipelines.index.following import Delivery, Mark
from onoma.pipelines.index.mapping import definition

with needs_extra("search"):
    import opensearchpy as client

USERNAME, PASSWORD, CA_CERTS = "OPENSEARCH_USERNAME", "OPENSEARCH_PASSWORD", "OPENSEARCH_CA_CERTS"
WAITS = (0.5, 1, 2, 4, 8, 16, 32, 60, 60)
"""Seconds before each new attempt, at most."""
BUSY = (429, 502, 503, 504)
TOO_LARGE = 413
TIMEOUT = 120


class OpenSearchIndex:
    """A `Target`. Its mark is in the index's own `_meta`, so a snapshot restores both together."""

    disposable = False

    def __init__(self, url: str, name: str) -> None:
        self._name, self._url = bulk.checked_name(name), url.rstrip("/")
        self._client = _connect(self._url)
        self._refused: list[str] = []

    def __str__(self) -> str:
        return f"the index {self._name!r} at {self._url}"

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Turn the client's errors into ones that say what to do."""
        try:
            yield
        except client.SSLError as error:
            advice = f"if its authority is your own, name that certificate in {CA_CERTS}"
            raise self._failure(f"no trusted TLS connection ({error.error}); {advice}") from None
        except client.ConnectionError as error:
            raise self._failure(f"no answer ({error.error})") from None
        except (client.AuthenticationException, client.AuthorizationException) as error:
            advice = f"check {USERNAME} and {PASSWORD}, and that user's rights to the index"
            raise self._failure(f"access denied ({error.status_code}); {advice}") from None
        except client.TransportError as error:
            said = _reason(error.info.get("error") if isinstance(error.info, dict) else error.error)
            raise self._failure(f"the server answered {error.status_code}: {said}") from None
        except client.SerializationError:
            raise self._failure("the answer is not OpenSearch's; check the URL") from None
        finally:
            self._client.close()

    def mark(self) -> Mark | None:
        """How far the index has followed the tables; None if it does not exist."""
        try:
            found = self._ask("GET", "_mapping")
        except client.NotFoundError:
            return None
        try:
            [index] = found.values()
            return Mark.from_json(index["mappings"]["_meta"]["onoma"], self)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise self._failure("Onoma did not make it; choose another --index-name") from None

    def clear(self, mark: Mark) -> None:
        """Create the index, deleting the one that Onoma made before."""
        if self.mark():
            self._ask("DELETE")
        body = definition()
        body["mappings"]["_meta"] = {"onoma": mark.to_json()}
        self._ask("PUT", body=body)

    def write(self, delivery: Delivery) -> None:
        """Send every change. If any is refused the mark stays, and the next update tries again."""
        self._refused.clear()
        if delivery.new_fields:
            self._ask("PUT", "_mapping", definition()["mappings"])
        for group in bulk.requests(bulk.actions(self._name, delivery.batches, delivery.removed)):
            self._send(group)
        self._ask("POST", "_refresh")
        if self._refused:
            raise self._failure(
                f"{len(self._refused):,} changes were refused, the others made; "
                f"the first: {self._refused[0]}"
            )
        # Had the index been deleted meanwhile, the server would have made a partial one.
        self.mark()
        self._ask("PUT", "_mapping", {"_meta": {"onoma": delivery.mark.to_json()}})

    def count(self) -> int:
        """How many documents it holds."""
        return int(self._ask("GET", "_count")["count"])

    def _send(self, actions: list[bytes]) -> None:
        for _ in _attempts():
            try:
                items = self._client.bulk(body=b"".join(actions), index=self._name)["items"]
            except client.TransportError as error:
                if error.status_code == TOO_LARGE:
                    return self._send_halves(actions)
                if error.status_code not in BUSY and not isinstance(error, client.ConnectionError):
                    raise
                obstacle = f"{error.status_code} {error.error}"
                continue
            again = []
            for action, item in zip(actions, items, strict=True):
                [result] = item.values()
                # Deleting what is not there answers 404 with no error, and is as good as done.
                if result["status"] in BUSY:
                    again.append(action)
                    obstacle = _reason(result.get("error"))
                elif "error" in result:
                    self._refused.append(f"{result['_id']}: {_reason(result['error'])}")
            if not (actions := again):
                return None
        raise self._failure(f"still busy after {len(WAITS) + 1} attempts ({obstacle}); run again")

    def _send_halves(self, actions: list[bytes]) -> None:
        if len(actions) == 1:
            [target] = json.loads(actions[0].partition(b"\n")[0]).values()
            self._refused.append(f"{target['_id']}: larger than http.max_content_length")
        else:
            self._send(actions[: len(actions) // 2])
            self._send(actions[len(actions) // 2 :])

    def _ask(self, method: str, endpoint: str = "", body: object = None) -> Any:
        path = f"/{self._name}/{endpoint}".rstrip("/")
        for last in _attempts():
            try:
                return self._client.transport.perform_request(method, path, body=body)
            except client.TransportError as error:
                if last or error.status_code not in BUSY:
                    raise

    def _failure(self, cause: str) -> OnomaError:
        # A proxy's error page may repeat what it was sent.
        if password := os.environ.get(PASSWORD):
            cause = cause.replace(password, "***")
        return OnomaError(f"{self}: {' '.join(cause.split())[:500]}")


def _connect(url: str) -> client.OpenSearch:
    """A client for `url`. No message repeats the URL, which might hold a password."""
    if "@" in url:
        raise OnomaError(f"keep credentials out of the URL; set {USERNAME} and {PASSWORD}")
    try:
        parts = urlsplit(url)
        port = parts.port or {"http": 80, "https": 443}[parts.scheme]
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.query:
            raise ValueError
    except (KeyError, ValueError):
        raise OnomaError("the OpenSearch URL must be like https://host:9200") from None
    secure = parts.scheme == "https"
    login = os.environ.get(USERNAME, ""), os.environ.get(PASSWORD, "")
    if any(login) and not all(login):
        raise OnomaError(f"set both {USERNAME} and {PASSWORD}, or neither")
    if any(login) and not secure and not _is_loopback(parts.hostname):
        raise OnomaError("over http:// the password would travel in the clear; use https://")
    return client.OpenSearch(
        [{"host": parts.hostname, "port": port, "url_prefix": parts.path, "use_ssl": secure}],
        http_auth=login if all(login) else None,
        verify_certs=True,
        ca_certs=os.environ.get(CA_CERTS) or None,
        timeout=TIMEOUT,
        max_retries=0,  # The client's own retries do not wait.
    )


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _attempts() -> Iterator[bool]:
    """Waits ever longer between attempts, and says of each whether it is the last."""
    for wait in WAITS:
        yield False
        sleep(wait * random.uniform(0.5, 1))
    yield True


def _reason(error: Any) -> str:
    return f"{error.get('type')}: {error.get('reason')}" if isinstance(error, dict) else str(error)
