"""All that Sayso asks of Hugging Face, which is all that it asks of the internet."""

import html
import logging
import re
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from email.utils import mktime_tz, parsedate_tz
from fnmatch import fnmatch
from functools import partial
from http import HTTPStatus
from json import JSONDecodeError
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import httpx2
from huggingface_hub import constants, get_hf_file_metadata, get_session, hf_hub_url, model_info, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

from assets.downloads.model import File, Model
from assets.libraries import ModelError, in_one_line

_ANSWER_SECONDS = 30
RETRY_SECONDS = (1, 2, 4, 8, 16)
"""The waits after each busy answer in a row, unless the server asks for longer."""
PATIENCE_SECONDS = 240
"""The most that those waits may add up to. A voice's process is given five minutes to show progress."""
_ASK_FOR_ACCESS = "Ask whoever runs this network to allow it, or bring the model on a drive (sayso models add)."

T = TypeVar("T")


def describe(model: Model) -> Model:
    """The model with its newest revision's files."""
    with _plain_errors(model):
        info = _retried(partial(model_info, model.repo, timeout=_ANSWER_SECONDS))
        files = []
        for name in (sibling.rfilename for sibling in info.siblings or ()):
            if any(fnmatch(name, pattern) for pattern in model.patterns):
                url = hf_hub_url(model.repo, name, revision=info.sha)
                facts = _retried(partial(get_hf_file_metadata, url, timeout=_ANSWER_SECONDS))
                is_checksum = re.fullmatch(r"[0-9a-f]{40}|[0-9a-f]{64}", facts.etag or "")
                files.append(File(name, facts.size, facts.etag if is_checksum else None))
        if not any(file.name.endswith((".safetensors", ".onnx")) for file in files):
            raise ValueError(f"{model.repo} has no file like {model.patterns[-1]}.")
    stated = info.card_data and info.card_data.license
    # A repository of many voices states one licence, but each voice has its own.
    licence = str(stated) if stated and model.kind != "voice" else model.licence
    return replace(model, revision=info.sha, files=tuple(files), licence=licence)


def cached(model: Model, file: File) -> Path | None:
    """The file, if another program has already downloaded it."""
    path = try_to_load_from_cache(model.repo, file.name, revision=model.revision)
    return Path(path) if isinstance(path, str) else None


def read(model: Model, file: File, start: int) -> Iterator[bytes]:
    """The file from byte `start` on. A cut connection is made again, while each brings something new."""
    with _plain_errors(model):
        while True:
            before = start
            try:
                for chunk in _request(hf_hub_url(model.repo, file.name, revision=model.revision), start):
                    start += len(chunk)
                    yield chunk
                return
            except httpx2.TransportError:
                if start == before:
                    raise


def _request(url: str, start: int) -> Iterator[bytes]:
    """The hub's own downloader starts from nothing after every quit, and leaves what it had behind."""
    with closing(_retried(partial(_open, url, start))) as response:
        known = 0 if response.status_code == HTTPStatus.PARTIAL_CONTENT else start
        for chunk in response.iter_bytes():
            yield chunk[known:]
            known = max(0, known - len(chunk))


def _open(url: str, start: int) -> httpx2.Response:
    headers = build_hf_headers() | {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    request = get_session().build_request("GET", url, headers=headers, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT)
    response = get_session().send(request, stream=True, follow_redirects=True)
    is_web_page = response.headers.get("Content-Type", "").startswith("text/html")  # as no model's file is
    if response.is_error or (is_web_page and not _is_from_hub(response)):
        response.read()
        raise HfHubHTTPError(response.reason_phrase, response=response)
    return response


def _retried(ask: Callable[[], T]) -> T:
    waited = 0.0
    for usual in RETRY_SECONDS:
        try:
            return ask()
        except HfHubHTTPError as error:
            wait = max(usual, _retry_after(error.response))
            waited += wait
            if not _is_busy(error.response) or waited > PATIENCE_SECONDS:
                raise
            logging.getLogger(__name__).warning("%s is busy. Trying again in %.0f s.", error.response.url.host, wait)
        time.sleep(wait)
    return ask()


def _is_from_hub(response: httpx2.Response) -> bool:
    return any(name in response.headers for name in ("X-Error-Code", "X-Error-Message", "X-Repo-Commit"))


def _is_busy(response: httpx2.Response) -> bool:
    return response.is_server_error or response.status_code in (408, 429)


def _retry_after(response: httpx2.Response) -> float:
    """In seconds. A date is read by the server's clock, since this computer's may be wrong."""
    asked = response.headers.get("Retry-After", "")
    if re.fullmatch(r"\d{1,9}(\.\d+)?", asked):
        return float(asked)
    then, now = parsedate_tz(asked), parsedate_tz(response.headers.get("Date", ""))
    with suppress(ValueError, OverflowError):
        if then:
            return mktime_tz(then) - (mktime_tz(now) if now else time.time())
    return 0


@contextmanager
def _plain_errors(model: Model) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the hub's client raises many unrelated types
        raise ModelError(f"Could not download {model.repo}: {_reason(error)}") from error


def _reason(error: Exception) -> str:
    host = urlsplit(constants.ENDPOINT).hostname
    match error:
        case OfflineModeIsEnabled():
            return "HF_HUB_OFFLINE is set."
        case httpx2.TransportError() if "CERTIFICATE_VERIFY_FAILED" in str(error):
            return f"this network answers for {host} with a certificate that is not trusted."
        case httpx2.ProxyError():
            return f"this network's proxy refused to reach {host} ({in_one_line(error)}). {_ASK_FOR_ACCESS}"
        case httpx2.TransportError():
            return f"{host} cannot be reached. Check the internet connection."
        case JSONDecodeError():
            return f"a web filter or sign-in page answered in place of {host}. {_ASK_FOR_ACCESS}"
        case HfHubHTTPError():
            return _refusal(error.response)
    return in_one_line(error)


def _refusal(response: httpx2.Response) -> str:
    host, status = response.url.host, response.status_code
    is_from_hub = _is_from_hub(response)
    if status in (401, 404) or (status == 403 and is_from_hub):
        return f"{host} has no such model, or does not let this computer have it."
    if not is_from_hub and (response.is_success or status in (403, 407, 451, 511)):
        how = "answered with a web page" if response.is_success else f"refused with error {status}"
        return f"a web filter, proxy or sign-in page{_signature(response)} {how} at {host}. {_ASK_FOR_ACCESS}"
    if _is_busy(response):
        seconds = _retry_after(response)
        when = f"in {seconds / 60:.0f} minutes" if seconds >= 90 else "later"
        return f"{host} is too busy or out of order (error {status}). Try again {when}."
    return f"{host} answered with error {status}."


def _signature(response: httpx2.Response) -> str:
    """What the refusing machine calls itself and its page, made safe for a terminal."""
    title = re.search(r"<title[^<>]*>([^<]*)", response.text[:20_000], re.IGNORECASE)
    names = response.headers.get("Server"), response.headers.get("Via"), title and html.unescape(title[1])
    plain = ("".join(filter(str.isprintable, " ".join(name.split())))[:60] for name in names if name)
    quoted = ", ".join(f"“{name}”" for name in plain if name)
    return f" ({quoted})" if quoted else ""
