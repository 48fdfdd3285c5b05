SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#swagger",
  docExpansion: "full",
  defaultModelsExpandDepth: 1,
  defaultModelExpandDepth: 3,
  validatorUrl: null, // it would send the schema's address to swagger.io
});
