# Media types that openapi-python-client does not know. With these, any warning of its is about a fault in openapi.yaml.
content_type_overrides:
  application/openmetrics-text: text/plain
  image/gif: application/octet-stream
  image/svg+xml: application/octet-stream
  multipart/x-mixed-replace: application/octet-stream
  text/plain: application/octet-stream
