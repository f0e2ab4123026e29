# The judge, beside kubernetes.yaml. Route /v1/submit and /v1/languages to its Service, with a timeout of
# 250 s. It needs the Secret `marble-escape`, and nodes whose kernel has Landlock.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: marble-escape-judge
spec:
  replicas: 2
  selector:
    matchLabels: {app: marble-escape-judge}
  template:
    metadata:
      labels: {app: marble-escape-judge}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 20
      containers:
        - name: judge
          image: marble-escape-judge:3.0.0
          ports:
            - {name: http, containerPort: 8080}
          env:
            - {name: MARBLE_SUBMIT_WORKERS, value: "2"}
            # Not optional: each replica would otherwise make a token of its own.
            - {name: MARBLE_TOKEN_FILE, value: /run/tokens/token}
          resources:
            requests: {cpu: "2", memory: 5Gi}
            limits: {memory: 5Gi}
          volumeMounts:
            # As a folder, since Kubernetes never updates a file that is mounted with subPath.
            - {name: tokens, mountPath: /run/tokens, readOnly: true}
            - {name: scratch, mountPath: /tmp}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 30
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 3
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          lifecycle:
            preStop:
              sleep: {seconds: 5}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
      volumes:
        - name: tokens
          secret: {secretName: marble-escape}
        - name: scratch
          emptyDir: {sizeLimit: 2Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: marble-escape-judge
spec:
  selector: {app: marble-escape-judge}
  ports:
    - {name: http, port: 80, targetPort: http}
---
# No egress. Add a rule for your collector if you export spans.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: marble-escape-judge
spec:
  podSelector:
    matchLabels: {app: marble-escape-judge}
  policyTypes: [Egress]
