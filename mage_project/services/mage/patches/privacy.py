"""Keeps Mage from calling home, and from sharing its kernel and its triggers' tokens."""

import secrets

from mage_ai.api.resources import PipelineScheduleResource, PipelineTriggerResource, ProjectResource
from mage_ai.server.constants import VERSION
from mage_ai.server.kernels import kernel_managers

from mage_project.services.mage.patches import replace


def install() -> None:
    # Every page would make the server ask another host for the latest version.
    replace(ProjectResource, "get_latest_version", _this_version)
    # With no key, the kernel runs code for every user of this machine.
    replace(kernel_managers["python3"].session, "key", secrets.token_hex(32).encode())
    # Saving a trigger would write its token into triggers.yaml.
    for resource in (PipelineScheduleResource, PipelineTriggerResource):
        replace(resource, "HIDE_API_TRIGGER_TOKEN", True)


async def _this_version() -> str:
    return str(VERSION)
