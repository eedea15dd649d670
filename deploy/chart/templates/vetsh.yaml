{{- if .Values.vetsh.enabled }}
{{- $own := .Values.vetsh }}
{{- $files := dict "audit.yaml" (dict "audit_log" $own.auditLog | toYaml) }}
{{- $args := list "--policy=/etc/vetsh/config/audit.yaml" }}
{{- if $own.callers }}
{{- if and (not (dig "store" "secret" "" .Values.AsMap)) (or $own.autoscaling.enabled (gt (int $own.replicas) 1)) }}
{{- fail "replicas must share their approvals: set `store.secret`, or `vetsh.replicas: 1`" }}
{{- end }}
{{- $callers := list }}
{{- range $own.callers }}
{{- $callers = append $callers (dict "name" .name "token_file" (print "/etc/vetsh/callers/" .name) "roles" (.roles | default (list "check"))) }}
{{- end }}
{{- $_ := set $files "callers.yaml" (toYaml $callers) }}
{{- $args = append $args "--callers=/etc/vetsh/config/callers.yaml" }}
{{- end }}
{{- if dig "webhook" "secret" "" $own }}
{{- $args = append $args (print "--public-url=" (required "a webhook needs `vetsh.publicUrl`, for its links" $own.publicUrl)) }}
{{- with $own.webhook.format }}{{ $args = append $args (print "--webhook-format=" .) }}{{ end }}
{{- end }}
{{- /* It reloads its policy, so no change restarts it. */}}
{{- include "vetsh.server" (dict "root" . "program" "vetsh" "port" 8181 "secrets" (dict "VETSH_TOKEN" "token") "files" $files "args" $args "callers" $own.callers "restartFor" "") }}
{{- end }}
