# Values for Zero to JupyterHub 4.5. Fill in whatever is in capitals, and then:
#
#     helm upgrade --install lab jupyterhub --repo https://hub.jupyter.org/helm-chart/ \
#         --version 4.5.0 --values school/values.yaml

proxy:
  https:
    enabled: true
    hosts: [LAB.SCHOOL.EXAMPLE]
    letsencrypt:
      contactEmail: IT@SCHOOL.EXAMPLE

hub:
  config:
    JupyterHub:
      # The chart's default takes any name with any password. Use the school's own sign-in.
      authenticator_class: generic-oauth
      # An open tab keeps the proxy busy by itself. Each server says when it was really used.
      last_activity_interval: 0
    GenericOAuthenticator:
      client_id: FROM-THE-SCHOOLS-SIGN-IN
      client_secret: FROM-THE-SCHOOLS-SIGN-IN
      authorize_url: https://SIGN-IN.SCHOOL.EXAMPLE/AUTHORIZE
      token_url: https://SIGN-IN.SCHOOL.EXAMPLE/TOKEN
      userdata_url: https://SIGN-IN.SCHOOL.EXAMPLE/USERINFO
      oauth_callback_url: https://LAB.SCHOOL.EXAMPLE/hub/oauth_callback
      scope: [openid, email]
      username_claim: email
    Authenticator:
      allowed_users: [STUDENT@SCHOOL.EXAMPLE]
      allow_existing_users: false
    # A whole class arrives in the same minute.
    Spawner:
      http_timeout: 300

# The chart cannot limit processes. Set podPidsLimit to 512 on each node's kubelet.
singleuser:
  image:
    name: YOUR-REGISTRY/matchbox-lab
    tag: "1"
  # The image's own.
  cmd: null
  defaultUrl: /lab/tree/notebooks
  memory: { guarantee: 500M, limit: 2G }
  cpu: { guarantee: 0.1, limit: 2 }
  storage:
    capacity: 1Gi
    homeMountPath: /home/student
  networkPolicy:
    egressAllowRules:
      nonPrivateIPs: false

cull:
  timeout: 3600
