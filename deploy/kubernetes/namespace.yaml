# Samovar's namespace, the two identities in it and the volume for cases and results.
apiVersion: v1
kind: Namespace
metadata:
  name: samovar
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: samovar-data, namespace: samovar }
spec:
  # The driver and every executor mount it, so it needs a storage class such as NFS or CephFS.
  # Unless the default is one, name it: storageClassName: nfs
  accessModes: [ReadWriteMany]
  resources:
    requests: { storage: 100Gi }
---
# The driver, which starts and removes its executors.
apiVersion: v1
kind: ServiceAccount
metadata: { name: samovar-driver, namespace: samovar }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: samovar-driver, namespace: samovar }
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, list, watch, patch, delete, deletecollection]
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [create, deletecollection]
  # As it stops, Spark sweeps these by its application's label, whether or not it made any.
  - apiGroups: [""]
    resources: [services]
    verbs: [deletecollection]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: samovar-driver, namespace: samovar }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: samovar-driver }
subjects:
  - { kind: ServiceAccount, name: samovar-driver, namespace: samovar }
---
# Whoever submits, such as a scheduler. Add people to the binding.
apiVersion: v1
kind: ServiceAccount
metadata: { name: samovar-submitter, namespace: samovar }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: samovar-submitter, namespace: samovar }
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, watch, delete]
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [""]
    resources: [configmaps, services]
    verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: samovar-submitter, namespace: samovar }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: samovar-submitter }
subjects:
  - { kind: ServiceAccount, name: samovar-submitter, namespace: samovar }
