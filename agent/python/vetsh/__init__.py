"""Decides whether a bash command may run, as `vetsh check` does. It never runs the command.

>>> import vetsh
>>> policy = vetsh.Policy.from_text("deny: [kubectl get secret]")
>>> policy.check("kubectl get pods | grep -v Running").allowed
True
>>> policy.check("kubectl get pods,secrets").decision
<Decision.DENY: 'deny'>
"""

from ._engine import VERSION, Error, PolicyError
from ._policy import Policy
from ._verdict import Decision, Finding, Reason, Segment, Verdict

__all__ = ["Decision", "Error", "Finding", "Policy", "PolicyError", "Reason", "Segment", "Verdict"]
__version__ = VERSION
