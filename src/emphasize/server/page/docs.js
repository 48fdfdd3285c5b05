// The OpenAPI schema as a page.

import { element } from "./view.js";

const api = await (await fetch("/openapi.json")).json();
const resolved = (schema) => (schema?.$ref ? api.components.schemas[schema.$ref.split("/").at(-1)] : schema);

function typeOf(reference) {
  const schema = resolved(reference);
  if (schema.anyOf) return typeOf(schema.anyOf[0]);
  if (schema.enum) return schema.enum.join(" | ");
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  if (schema.properties) return `{${Object.keys(schema.properties).join(", ")}}`;
  return schema.contentMediaType || schema.format === "binary" ? "file" : schema.type;
}

function fields(heading, content = {}) {
  const [type, body] = Object.entries(content)[0] ?? [];
  const schema = resolved(body?.schema);
  if (!schema?.properties) return [];
  const list = element("dl");
  for (const [name, field] of Object.entries(schema.properties)) {
    const mark = schema.required?.includes(name) ? "" : " (optional)";
    list.append(element("dt", "", `${name}: ${typeOf(field)}${mark}`), element("dd", "", field.description));
  }
  return [element("h3", "", `${heading} ${type}`), list];
}

for (const [path, methods] of Object.entries(api.paths)) {
  for (const [method, route] of Object.entries(methods)) {
    const section = element("section", "route");
    section.append(element("h2", "", `${method.toUpperCase()} ${path}`), element("p", "", route.description));
    section.append(...fields("Takes", route.requestBody?.content), ...fields("Gives", route.responses[200].content));
    document.querySelector("main").append(section);
  }
}
