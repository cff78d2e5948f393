// Starts the API browser at /docs.

/** @type {(options: object) => void} */
const swaggerUi = Reflect.get(window, "SwaggerUIBundle");

const root = new URL("..", import.meta.url).href;

/**
 * The document's paths start at the service's root, which behind a proxy may not be the host's.
 * @param {{url: string, loadSpec?: boolean}} request
 */
function underRoot(request) {
  if (!request.loadSpec) request.url = request.url.replace(`${location.origin}/`, root);
  return request;
}

swaggerUi({
  url: `${root}openapi.yaml`,
  requestInterceptor: underRoot,
  dom_id: "#browser",
  deepLinking: true,
  tryItOutEnabled: true,
  // The default is a service on another host.
  validatorUrl: null,
});
