toolsets:
  json:
    description: Reshapes JSON
    installation_instructions: Install jq.
    prerequisites:
      - command: jq --version
        expected_output: jq-
    tools:
      - name: query_json
        description: Runs a jq filter on a JSON text
        parameters:
          json_input: {description: The JSON text}
          filter: {description: A jq filter, default: .}
        command: printf '%s' '{{ json_input }}' | jq {{ filter }}
