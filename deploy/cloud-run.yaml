# Cloud Run by webhook, with a managed Redis. Fill in what is in capitals; the steps are in docs/running.md.
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: ubaldo
  annotations:
    run.googleapis.com/invoker-iam-disabled: "true"  # Telegram proves itself by the webhook's secret instead
spec:
  template:
    metadata:
      annotations:
        # The webhook is answered before the work is done, and timers ring between requests:
        # the CPU must stay on, and one instance must stay up.
        run.googleapis.com/cpu-throttling: "false"
        autoscaling.knative.dev/minScale: "1"
        autoscaling.knative.dev/maxScale: "2"
        run.googleapis.com/execution-environment: gen2
        run.googleapis.com/network-interfaces: '[{"network": "default", "subnetwork": "default"}]'
        run.googleapis.com/vpc-access-egress: private-ranges-only
    spec:
      serviceAccountName: ubaldo@PROJECT.iam.gserviceaccount.com
      containerConcurrency: 100
      volumes:
        - name: backups  # an instance's own disk vanishes with it
          csi:
            driver: gcsfuse.run.googleapis.com
            volumeAttributes: {bucketName: BUCKET, mountOptions: "uid=10001"}
      containers:
        - image: IMAGE
          ports:
            - containerPort: 8080
          volumeMounts:
            - {name: backups, mountPath: /data/backups}
          resources:
            limits:
              cpu: "1"
              memory: 1Gi
          env:
            - name: UBALDO_WEBHOOK_URL
              value: https://ubaldo-PROJECT_NUMBER.REGION.run.app/telegram
            - name: TELEGRAM_BOT_TOKEN
              valueFrom:
                secretKeyRef: {name: ubaldo-token, key: latest}
            - name: GOOGLE_API_KEY
              valueFrom:
                secretKeyRef: {name: ubaldo-model-key, key: latest}
            - name: REDIS_URL
              valueFrom:
                secretKeyRef: {name: ubaldo-redis-url, key: latest}
          startupProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 4  # the private network may take over a minute to come up
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /health, port: 8080}
            periodSeconds: 30
            timeoutSeconds: 5
