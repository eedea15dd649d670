# A vetsh policy, for both servers. On a node whose kernel cannot confine commands, holmes runs them and warns at its
# start. With `sandbox: required` here, it runs none there.
policy: {}
# Or the name of your own ConfigMap, which has `policy.yaml` and may have the specs that it names.
policyConfigMap: ""

# Where both servers keep what must happen only once: approvals, and the tokens of holmes's chat API.
store:
  # A Secret whose key `url` is a postgres:// URL. Several replicas need it. Without it, each pod has a SQLite file.
  secret: ""
  # A Secret with the authority of that server's certificate. End the URL in ?sslrootcert=/etc/vetsh/store/ca.crt.
  caSecret: ""
  # Without PostgreSQL: a PersistentVolumeClaim, so that vetsh's approvals outlast its pod.
  claim: ""

vetsh:
  enabled: true
  # The image is REGISTRY/IMAGE. None is published: build deploy/Dockerfile.
  registry: ""
  image: vetsh:0.1.0
  imagePullPolicy: IfNotPresent
  imagePullSecrets: []
  # Your own Secret with the key `token`. By default the chart makes one.
  tokenSecret: ""
  # Each has a `name`, `roles` (check, approve) and perhaps a `tokenSecret`. Approvals need them.
  callers: []
  # Announces each request for approval. `secret` is a Secret with the key `url`, and `format` is json or slack.
  webhook: {secret: "", format: ""}
  # Where people reach the service, for the webhook's links.
  publicUrl: ""
  # A Secret with tls.crt and tls.key, to serve HTTPS.
  tlsSecret: ""
  # A pod's disk does not last, so the audit log goes to its output. `off` leaves it to the policy.
  auditLog: /dev/stdout
  replicas: 2
  autoscaling: {enabled: false, minReplicas: 2, maxReplicas: 10, targetCPU: 70}
  resources:
    requests: {cpu: 100m, memory: 64Mi}
    limits: {memory: 512Mi}
  terminationGracePeriodSeconds: 45
  additionalEnvVars: []
  additional_env_vars: []
  additional_env_froms: []
  # Secrets whose keys all become variables.
  extraEnvVarsSecrets: []
  additionalVolumes: []
  additionalVolumeMounts: []
  initContainers: []
  podAnnotations: {}
  # Each key replaces our own of that name.
  podSecurityContext: {}
  containerSecurityContext: {}
  # Leaves the user and the group to OpenShift. A cluster that has its API needs no such word.
  openshift: false
  priorityClassName: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}

# The keys that HolmesGPT's chart also has mean the same here. values.schema.json refuses its others.
holmes:
  enabled: true
  registry: ""
  image: vetsh:0.1.0
  imagePullPolicy: IfNotPresent
  imagePullSecrets: []
  tokenSecret: ""
  tlsSecret: ""
  toolsets:
    kubernetes/core: {enabled: true}
  mcp_servers: {}
  modelList: {}
  customSkills: {}
  customSkillPaths: []
  # A certificate authority, as PEM in base64.
  certificate: ""
  # The model and its key go here, such as MODEL and ANTHROPIC_API_KEY.
  additionalEnvVars: []
  additional_env_vars: []
  additional_env_froms: []
  extraEnvVarsSecrets: []
  # Added to the read-only role.
  customClusterRoleRules: []
  serviceAccount:
    annotations: {}
  replicas: 1
  autoscaling: {enabled: false, minReplicas: 1, maxReplicas: 5, targetCPU: 70}
  resources:
    requests: {cpu: 100m, memory: 128Mi}
    limits: {memory: 1Gi}
  # An investigation under way gets this long to finish.
  terminationGracePeriodSeconds: 300
  additionalVolumes: []
  additionalVolumeMounts: []
  initContainers: []
  podAnnotations: {}
  podSecurityContext: {}
  containerSecurityContext: {}
  openshift: false
  priorityClassName: ""
  nodeSelector: {}
  tolerations: []
  affinity: {}
