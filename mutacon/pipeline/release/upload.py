"""Checks a release, then puts it on the hub in one commit."""

import tempfile
from pathlib import Path
from typing import Any

import yaml
from huggingface_hub import CommitOperationAdd, CommitOperationDelete, DatasetCard, HfApi
from huggingface_hub.errors import HFValidationError
from huggingface_hub.utils import validate_repo_id

from mutacon.core.terminal import warn
from mutacon.errors import MutaConError
from mutacon.pipeline.release.folder import CARD, MANIFEST, Release
from mutacon.pipeline.release.settings import PublishSettings
from mutacon.pipeline.release.verify import explain_problems, verify_release


def publish(settings: PublishSettings) -> dict[str, Any]:
    """Only the files that the manifest names leave this machine."""
    _check_name(settings.repo)
    release = Release.open(settings.release_dir)
    if problems := verify_release(release.path):
        raise MutaConError(explain_problems(release.path, problems))
    _check_card(release.path / CARD)
    names = sorted({*release.manifest["files"], CARD, MANIFEST})
    result = {
        "repo": settings.repo,
        "private": settings.private,
        "dry_run": settings.dry_run,
        "files": {name: (release.path / name).stat().st_size for name in names},
        "removed": [],
        "commit": None,
        "url": None,
    }
    if settings.dry_run:
        return result
    try:
        return result | _upload(settings, names)
    except MutaConError:
        raise
    except Exception as error:  # the client, its HTTP library and its storage layer each differ
        status = getattr(getattr(error, "response", None), "status_code", None)
        advice = "Check the connection, then run the same command again."
        if status in (401, 403):
            advice = "Run `hf auth login`, or set HF_TOKEN, with a token that may write there."
        cause = " ".join(str(error).split())[:400]
        raise MutaConError(f"Cannot publish to {settings.repo} ({cause}). {advice}") from error


def _check_name(repo: str) -> None:
    try:
        validate_repo_id(repo)
    except HFValidationError as error:
        raise MutaConError(f"repo={repo} is not valid. {error}") from error
    if "/" not in repo:
        raise MutaConError(f"repo={repo} names no owner. Write it as owner/{repo}.")


def _check_card(path: Path) -> None:
    try:
        metadata = DatasetCard(path.read_text(encoding="utf-8")).data.to_dict()
    except (ValueError, TypeError, yaml.YAMLError) as error:
        raise MutaConError(f"The metadata of {path} is not valid ({error}).") from error
    if not metadata.get("configs"):
        raise MutaConError(f"The metadata of {path} lists no data files. Build it again.")
    if metadata.get("license") in (None, "unknown"):
        warn("the card names no licence. Build with source.name, source.licence and source.credit.")


def _upload(settings: PublishSettings, names: list[str]) -> dict[str, Any]:
    api, repo = HfApi(endpoint=settings.endpoint), settings.repo
    url = api.create_repo(repo, repo_type="dataset", private=settings.private, exist_ok=True)
    info = api.dataset_info(repo)
    if settings.private and not info.private:
        raise MutaConError(f"{repo} exists and is public. Add private=false to publish there.")
    if info.private and not settings.private:
        warn(f"{repo} exists and stays private. Make it public in its settings on the hub.")
    present = {file.rfilename for file in info.siblings or ()}
    earlier = _earlier_files(api, repo, info.sha) if MANIFEST in present else None
    if earlier is None and present - {".gitattributes"} and not settings.overwrite:
        raise MutaConError(
            f"{repo} holds files that are no MutaCon release. Choose another repo, or add "
            f"overwrite=true, which replaces its {CARD} and removes nothing."
        )
    stale = sorted(present.intersection(earlier or ()).difference(names))
    commit = api.create_commit(
        repo,
        [
            *(CommitOperationDelete(name) for name in stale),
            *(CommitOperationAdd(name, settings.release_dir / name) for name in names),
        ],
        commit_message=settings.message,
        repo_type="dataset",
        parent_commit=info.sha,  # fail if someone else has published in the meantime
    )
    return {"private": info.private, "removed": stale, "commit": commit.oid, "url": str(url)}


def _earlier_files(api: HfApi, repo: str, commit: str | None) -> list[str] | None:
    """The files of the release that the repository holds. None if its manifest is not ours."""
    with tempfile.TemporaryDirectory() as folder:
        api.hf_hub_download(repo, MANIFEST, repo_type="dataset", revision=commit, local_dir=folder)
        try:
            return list(Release.open(Path(folder)).manifest["files"])
        except MutaConError:
            return None
