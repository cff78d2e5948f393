// Starts the API browser at /docs.

/** @type {(options: object) => void} */
const swaggerUi = Reflect.get(window, "SwaggerUIBundle");

const root = new URL("..", import.meta.url).href;

swaggerUi({
  url: `${root}openapi.yaml`,
  // The document's paths start at the service's root, which behind a proxy may not be the host's.
  requestInterceptor: (/** @type {{url: string, loadSpec?: boolean}} */ request) =>
    request.loadSpec ? request : Object.assign(request, { url: request.url.replace(`${location.origin}/`, root) }),
  dom_id: "#browser",
  deepLinking: true,
  tryItOutEnabled: true,
  // The default is a service on another host.
  validatorUrl: null,
});
