"""Makes each call on stdin through LiteLLM as HolmesGPT does, and checks holmes's signatures with AWS's and Google's libraries."""

import json
import sys
from urllib.parse import parse_qs

import google.auth.jwt
import litellm
import openai
from botocore.auth import SigV4Auth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials

litellm.suppress_debug_info = True
litellm.modify_params = True
given = json.load(sys.stdin)

for call in given["calls"]:
    if "gemini" not in call["model"]:
        call["cache_control_injection_points"] = [{"location": "message", "index": -1}]
    try:
        list(litellm.completion(**call, tool_choice="auto", drop_params=True, stream=True, max_retries=0))
    except openai.OpenAIError as error:
        assert "recorded" in str(error), (call["model"], error)

for signed in given["signed"]:
    request = AWSRequest("POST", signed["url"], data=signed["body"].encode(), headers=signed["headers"])
    request.context["timestamp"] = signed["headers"]["x-amz-date"]
    signer = SigV4Auth(Credentials("id", "made-up-secret"), "bedrock", "eu-west-1")
    signature = signer.signature(signer.string_to_sign(request, signer.canonical_request(request)), request)
    assert signed["authorization"].endswith(f"Signature={signature}"), signed

for form in given["token_requests"]:
    claims = google.auth.jwt.decode(parse_qs(form)["assertion"][0], given["public_key"], audience="https://oauth2.googleapis.com/token")
    assert claims["scope"] == "https://www.googleapis.com/auth/cloud-platform", claims
