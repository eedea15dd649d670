"""Calls YAML tools through HolmesGPT's own code.

Reads JSON Lines of `file`, `tool`, `arguments` and `home` from stdin. The stand-ins in PATH record under HOME.
"""

import json
import os
import sys
from functools import cache
from types import SimpleNamespace

import yaml
from holmes.core.tools import YAMLTool


@cache
def tools_in(path):
    with open(path, encoding="utf-8") as file:
        toolsets = yaml.safe_load(file)["toolsets"].values()
    return {tool["name"]: YAMLTool(**tool) for toolset in toolsets for tool in toolset["tools"]}


for line in sys.stdin:
    case = json.loads(line)
    os.environ["HOME"] = case["home"]
    tool = tools_in(case["file"])[case["tool"]]
    # HolmesGPT takes `config` in a template for a parameter, which the model then has to make up.
    arguments = dict.fromkeys(tool.parameters, "x") | case["arguments"]
    tool._invoke(arguments, SimpleNamespace(request_context=None))
