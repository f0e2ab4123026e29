/** @type {(settings: object) => unknown} */
const swaggerUi = Reflect.get(window, "SwaggerUIBundle");

// The validator would send the document's address to another host.
swaggerUi({ url: "openapi.yaml", dom_id: "#api", validatorUrl: null, tryItOutEnabled: true });
