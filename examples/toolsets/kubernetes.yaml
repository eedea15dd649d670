toolsets:
  diagnostics:
    description: Quick checks of a Kubernetes namespace
    installation_instructions: Install kubectl and jq.
    prerequisites:
      - command: kubectl version --client
        expected_output: Client Version
      - command: jq --version
    llm_instructions: Start with {{ tool_names[0] }}, then read the warnings of the pods that it names.
    tools:
      - name: unhealthy_pods
        description: Lists the pods that have a container which is waiting or has restarted
        user_description: Look for unhealthy pods in {{ namespace }}
        command: kubectl get pods -n {{ namespace }} -o json
        additional_instructions: >-
          jq -r '.items[] | .metadata.name as $pod | .status.containerStatuses[]?
          | select(.restartCount > 0 or .state.waiting)
          | "\($pod)/\(.name): \(.state.waiting.reason // "running"), \(.restartCount) restarts"'

      - name: warnings
        description: Lists a namespace's warning events, the newest last
        parameters:
          pod: {description: Only those about this pod, required: false}
        command: >-
          kubectl get events -n {{ namespace }} --sort-by=.lastTimestamp
          --field-selector type=Warning{% if pod %},involvedObject.name={{ pod }}{% endif %}

      - name: evicted_pods
        description: Lists the pods that were evicted
        # grep ends with 1 when nothing matches, which is no failure here.
        command: kubectl get pods -n {{ namespace }} | { grep Evicted || true; }
