# Push the image to your registry and name it below. Then:
#   kubectl create secret generic marble-escape --from-file=token=YOUR_TOKEN_FILE
#   kubectl apply -f deploy/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: marble-escape
spec:
  selector:
    matchLabels: {app: marble-escape}
  template:
    metadata:
      labels: {app: marble-escape}
    spec:
      # A Service named `marble` would otherwise set MARBLE_PORT to a URL.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # The pause below, the 8 s drain, and some to spare.
      terminationGracePeriodSeconds: 20
      containers:
        - name: marble-escape
          image: marble-escape:3.0.0
          ports:
            - {name: http, containerPort: 8080}
          env:
            - {name: MARBLE_WORKERS, value: "2"}
            # The pods wait for the Secret. To serve with no token, delete this variable and the volume.
            - {name: MARBLE_TOKEN_FILE, value: /run/tokens/token}
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {cpu: "2", memory: 1Gi}
          volumeMounts:
            # As a folder, since Kubernetes never updates a file that is mounted with subPath.
            - {name: tokens, mountPath: /run/tokens, readOnly: true}
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 3
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          lifecycle:
            # Lets the Service stop sending requests before the drain refuses them. Needs Kubernetes 1.30.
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
---
apiVersion: v1
kind: Service
metadata:
  name: marble-escape
spec:
  selector: {app: marble-escape}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: marble-escape
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: marble-escape}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: marble-escape
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: marble-escape}
