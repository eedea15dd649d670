{{- if .Values.holmes.enabled }}
{{- $config := dict "toolsets" (.Values.holmes.toolsets | default dict) }}
{{- range $key := list "mcp_servers" "customSkills" "customSkillPaths" "certificate" }}
{{- with get $.Values.holmes $key }}{{ $_ := set $config $key . }}{{ end }}
{{- end }}
{{- $files := dict "config.yaml" (toYaml $config) }}
{{- with .Values.holmes.modelList }}{{ $_ := set $files "model_list.yaml" (toYaml .) }}{{ end }}
{{- $secrets := dict "HOLMES_API_KEY" "token" }}
{{- /* Pods that share a key and no store would each take the same approval once. */}}
{{- if dig "store" "secret" "" .Values.AsMap }}{{ $_ := set $secrets "HOLMES_APPROVAL_SIGNING_KEY" "signing-key" }}{{ end }}
{{- $args := list "--config=/etc/holmes/config/config.yaml" }}
{{- include "vetsh.server" (dict "root" . "program" "holmes" "port" 5050 "secrets" $secrets "files" $files "args" $args "restartFor" (list $files .Values.policy | toJson)) }}
{{- end }}
