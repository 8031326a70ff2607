"""Runs inside Home Assistant, and calls an MCP server's tool as a model of its own would."""

from homeassistant.core import SupportsResponse
from homeassistant.helpers import llm


async def async_setup(hass, _config):
    async def call(service):
        (api,) = (each for each in llm.async_get_apis(hass) if each.id.startswith("mcp"))
        context = llm.LLMContext("llm_caller", service.context, "en", "conversation", None)
        instance = await api.async_get_api_instance(context)
        (tool,) = (each for each in instance.tools if each.name.endswith(service.data["tool"]))
        arguments = tool.parameters(service.data["arguments"])
        return (await instance.async_call_tool(llm.ToolInput(tool.name, arguments))).data

    hass.services.async_register("llm_caller", "call", call, None, SupportsResponse.ONLY)
    return True
