{{/* These take a dict with `root`, and `program`, which is `vetsh` or `holmes`. */}}

{{- define "vetsh.name" -}}
{{ .root.Release.Name }}-{{ .program }}
{{- end }}

{{- define "vetsh.selector" -}}
app.kubernetes.io/name: {{ .program }}
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
{{- end }}

{{- define "vetsh.metadata" -}}
name: {{ include "vetsh.name" . }}
namespace: {{ .root.Release.Namespace | quote }}
labels:
  {{- include "vetsh.selector" . | nindent 2 }}
{{- end }}

{{- define "vetsh.isOpenShift" -}}
{{ if or (get .root.Values .program).openshift (.root.Capabilities.APIVersions.Has "security.openshift.io/v1") }}true{{ end }}
{{- end }}

{{/* All that one server needs. It also takes `port`, `args`, the `files` of its ConfigMap, its `secrets`
     as a dict from variable to key, its `callers`, and `restartFor`, a text whose change restarts the pods. */}}
{{- define "vetsh.server" }}
{{- $name := include "vetsh.name" . }}
{{- $values := get .root.Values .program }}
{{- $store := .root.Values.store | default dict }}
{{- $scheme := ternary "HTTPS" "HTTP" (not (empty $values.tlsSecret)) }}
{{- $keepsOwnStore := and .callers (not $store.secret) }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "vetsh.metadata" . | nindent 2 }}
data:
  {{- toYaml .files | nindent 2 }}
---
apiVersion: v1
kind: Secret
metadata:
  {{- include "vetsh.metadata" . | nindent 2 }}
data:
  {{- /* An upgrade keeps the token that callers have, and the key that signed waiting approvals. */}}
  {{- $kept := lookup "v1" "Secret" .root.Release.Namespace $name }}
  {{- range $key := .secrets }}
  {{- if not (and (eq $key "token") $values.tokenSecret) }}
  {{ $key }}: {{ dig "data" $key (randAlphaNum 40 | b64enc) $kept | quote }}
  {{- end }}
  {{- end }}
  {{- range .callers }}
  {{- if not .tokenSecret }}
  {{- $key := print "caller-" .name }}
  {{ $key }}: {{ dig "data" $key (randAlphaNum 40 | b64enc) $kept | quote }}
  {{- end }}
  {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "vetsh.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "vetsh.selector" . | nindent 4 }}
  ports:
    - {name: {{ lower $scheme }}, port: {{ if $values.tlsSecret }}443{{ else }}80{{ end }}, targetPort: http}
  {{- if and (eq .program "holmes") (not $store.secret) }}
  {{- /* With no store to share, only the pod that asked for an approval takes it. */}}
  sessionAffinity: ClientIP
  {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "vetsh.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- include "vetsh.selector" . | nindent 6 }}
{{- if $values.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "vetsh.metadata" . | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ $name }}}
  minReplicas: {{ $values.autoscaling.minReplicas }}
  maxReplicas: {{ $values.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $values.autoscaling.targetCPU }}}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "vetsh.metadata" . | nindent 2 }}
spec:
  {{- if not $values.autoscaling.enabled }}
  replicas: {{ $values.replicas }}
  {{- end }}
  strategy:
    {{- if $keepsOwnStore }}
    {{- /* Two pods would be two stores. */}}
    type: Recreate
    {{- else }}
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
    {{- end }}
  selector:
    matchLabels:
      {{- include "vetsh.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "vetsh.selector" . | nindent 8 }}
      annotations:
        {{- merge (dict "checksum/config" (sha256sum .restartFor)) ($values.podAnnotations | default dict) | toYaml | nindent 8 }}
    spec:
      {{- if eq .program "holmes" }}
      serviceAccountName: {{ $name }}
      {{- else }}
      automountServiceAccountToken: false
      {{- end }}
      enableServiceLinks: false
      {{- pick $values "terminationGracePeriodSeconds" "imagePullSecrets" "nodeSelector" "tolerations" "affinity" "initContainers" "priorityClassName" | toYaml | nindent 6 }}
      {{- $pod := dict "runAsNonRoot" true "seccompProfile" (dict "type" "RuntimeDefault") }}
      {{- /* OpenShift gives each namespace its own range of ids, and refuses any other. */}}
      {{- if not (include "vetsh.isOpenShift" .) }}{{ $pod = merge $pod (dict "runAsUser" 10001 "runAsGroup" 10001) }}{{ end }}
      {{- if and $keepsOwnStore $store.claim (not (include "vetsh.isOpenShift" .)) }}{{ $_ := set $pod "fsGroup" 10001 }}{{ end }}
      {{- range $key, $value := $values.podSecurityContext }}{{ $_ := set $pod $key $value }}{{ end }}
      securityContext:
        {{- toYaml $pod | nindent 8 }}
      containers:
        - name: {{ .program }}
          image: {{ list $values.registry $values.image | compact | join "/" | quote }}
          imagePullPolicy: {{ $values.imagePullPolicy }}
          command: [tini, --, {{ .program }}]
          args:
            - serve
            - --listen=0.0.0.0:{{ .port }}
            {{- /* Nodes go on sending requests for a moment after a pod is told to stop. */}}
            - --drain=5
            - --policy=/etc/vetsh/policy/policy.yaml
            {{- if $values.tlsSecret }}
            - --tls-cert=/etc/vetsh/tls/tls.crt
            - --tls-key=/etc/vetsh/tls/tls.key
            {{- end }}
            {{- toYaml .args | nindent 12 }}
          env:
            - {name: HOME, value: /home/vetsh}
            {{- $own := concat ($values.additional_env_vars | default list) ($values.additionalEnvVars | default list) }}
            {{- $taken := list }}
            {{- range $own }}{{ $taken = append $taken .name }}{{ end }}
            {{- range $variable, $key := .secrets }}
            {{- if not (has $variable $taken) }}
            - name: {{ $variable }}
              valueFrom:
                secretKeyRef: {name: {{ and (eq $key "token") $values.tokenSecret | default $name | quote }}, key: {{ $key }}}
            {{- end }}
            {{- end }}
            {{- range $variable, $secret := dict "VETSH_STORE" $store.secret "VETSH_WEBHOOK" (dig "webhook" "secret" "" $values) }}
            {{- if $secret }}
            - name: {{ $variable }}
              valueFrom:
                secretKeyRef: {name: {{ $secret | quote }}, key: url}
            {{- end }}
            {{- end }}
            {{- with $own }}{{ toYaml . | nindent 12 }}{{ end }}
          {{- $sources := $values.additional_env_froms | default list }}
          {{- range $values.extraEnvVarsSecrets }}{{ $sources = append $sources (dict "secretRef" (dict "name" .)) }}{{ end }}
          {{- with $sources }}
          envFrom:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          ports:
            - {name: http, containerPort: {{ .port }}}
          startupProbe:
            httpGet: {path: /healthz, port: http, scheme: {{ $scheme }}}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http, scheme: {{ $scheme }}}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http, scheme: {{ $scheme }}}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            {{- toYaml $values.resources | nindent 12 }}
          {{- $container := dict "allowPrivilegeEscalation" false "readOnlyRootFilesystem" true "capabilities" (dict "drop" (list "ALL")) }}
          {{- range $key, $value := $values.containerSecurityContext }}{{ $_ := set $container $key $value }}{{ end }}
          securityContext:
            {{- toYaml $container | nindent 12 }}
          volumeMounts:
            {{- /* Whole folders: Kubernetes does not update a subPath. */}}
            - {name: policy, mountPath: /etc/vetsh/policy, readOnly: true}
            - {name: config, mountPath: /etc/{{ .program }}/config, readOnly: true}
            - {name: home, mountPath: /home/vetsh}
            - {name: tmp, mountPath: /tmp}
            {{- if $values.tlsSecret }}
            - {name: tls, mountPath: /etc/vetsh/tls, readOnly: true}
            {{- end }}
            {{- if $store.caSecret }}
            - {name: store-ca, mountPath: /etc/vetsh/store, readOnly: true}
            {{- end }}
            {{- if .callers }}
            - {name: callers, mountPath: /etc/vetsh/callers, readOnly: true}
            {{- end }}
            {{- with $values.additionalVolumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        - name: policy
          configMap: {name: {{ .root.Values.policyConfigMap | default (print .root.Release.Name "-policy") | quote }}}
        - name: config
          configMap: {name: {{ $name }}}
        {{- if and $keepsOwnStore $store.claim }}
        - {name: home, persistentVolumeClaim: {claimName: {{ $store.claim | quote }}}}
        {{- else }}
        - {name: home, emptyDir: {}}
        {{- end }}
        - {name: tmp, emptyDir: {}}
        {{- with $values.tlsSecret }}
        - {name: tls, secret: {secretName: {{ quote . }}}}
        {{- end }}
        {{- with $store.caSecret }}
        - {name: store-ca, secret: {secretName: {{ quote . }}}}
        {{- end }}
        {{- if .callers }}
        - name: callers
          projected:
            sources:
              {{- range .callers }}
              - secret:
                  name: {{ .tokenSecret | default $name | quote }}
                  items: [{key: {{ ternary (print "caller-" .name) "token" (empty .tokenSecret) | quote }}, path: {{ .name | quote }}}]
              {{- end }}
        {{- end }}
        {{- with $values.additionalVolumes }}{{ toYaml . | nindent 8 }}{{ end }}
{{- end }}
