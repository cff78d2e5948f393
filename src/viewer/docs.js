// Starts the API browser at /docs.

/** @type {(options: object) => void} */
const swaggerUi = Reflect.get(window, "SwaggerUIBundle");

swaggerUi({
  url: "/openapi.yaml",
  dom_id: "#browser",
  deepLinking: true,
  tryItOutEnabled: true,
  // The default is a service on another host.
  validatorUrl: null,
});
