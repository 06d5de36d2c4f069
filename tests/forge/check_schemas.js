// Checks what twain asked of the stand-in for GitHub, and its replies, against GitHub's schemas.
//   node check_schemas.js LOG
// Each side must have every required field, and no unknown one.
const fs = require("fs");
const path = require("path");
const Ajv = require("ajv");
const graphql = require("graphql");

const read = (...parts) => fs.readFileSync(path.join(process.env.NODE_PATH, "@octokit", ...parts), "utf8");
const rest = JSON.parse(read("openapi", "generated", "api.github.com.json"));
const graph = graphql.buildSchema(read("graphql-schema", "schema.graphql"), { assumeValid: true });
const ajv = new Ajv({ strict: false, validateFormats: false });

// The schema for just the fields that `samples` have, with references resolved.
function narrow(schema, samples) {
  while (schema.$ref) schema = rest.components.schemas[schema.$ref.split("/").pop()];
  const result = { ...schema };
  if (!result.type) delete result.nullable;
  if (schema.items) result.items = narrow(schema.items, samples.flat());
  if (schema.properties) {
    result.additionalProperties = false;
    result.properties = {};
    for (const [name, part] of Object.entries(schema.properties)) {
      const values = samples.filter((s) => s && s[name] !== undefined).map((s) => s[name]);
      if (values.length) result.properties[name] = narrow(part, values);
    }
  }
  return result;
}

function checkBody(holder, value) {
  while (holder.$ref) holder = rest.components.responses[holder.$ref.split("/").pop()];
  const schema = narrow(holder.content["application/json"].schema, [value]);
  return ajv.validate(schema, value) ? [] : [ajv.errorsText()];
}

function checkRest({ route, request, status, reply }) {
  const [method, where] = route.toLowerCase().split(" ");
  const fits = (name) => new RegExp(`^${name.replace(/{\w+_(number|id)}/g, "\\d+").replace(/{\w+}/g, "[^/]+")}$`).test(where);
  const operation = rest.paths[Object.keys(rest.paths).find(fits)]?.[method];
  if (!operation) return ["no such operation"];
  // The schemas list only some of the failures that an operation can have.
  const response = operation.responses[status];
  return [
    ...(request ? checkBody(operation.requestBody, request) : []),
    ...(response ? checkBody(response, reply) : status >= 200 && status < 300 ? [`no reply has status ${status}`] : []),
  ];
}

// Running the query over the reply gives the reply back only if its shape and types are right.
function checkGraph({ request, reply }) {
  const result = graphql.graphqlSync({ schema: graph, source: request.query, variableValues: request.variables, rootValue: reply.data });
  if (!reply.data) return graphql.validate(graph, graphql.parse(request.query)).map(String);
  if (result.errors) return result.errors.map(String);
  return JSON.stringify(result.data) === JSON.stringify(reply.data) ? [] : ["the reply has another shape"];
}

const check = (exchange) => (exchange.route === "POST /graphql" ? checkGraph : checkRest)(exchange);
const lines = new Set(fs.readFileSync(process.argv[2], "utf8").trim().split("\n"));
const exchanges = [...lines].map((line) => JSON.parse(line));
const problems = exchanges.flatMap((exchange) => check(exchange).map((text) => `${exchange.route}: ${text}`));

// The check must be able to fail.
for (const [right, wrong] of [['"APPROVE"', '"APPROVED"'], ['"start_line"', '"first_line"'], ["threadId", "thread"], ['"node_id": "", ', ""]]) {
  const line = [...lines].find((text) => text.includes(right) && text.includes('"POST ') && /"status": 20.*"id"/.test(text));
  if (!line || !check(JSON.parse(line.replace(right, wrong))).length) problems.push(`${wrong} was not caught`);
}

console.log([...new Set(problems), `${exchanges.length} exchanges, ${problems.length} problems`].join("\n"));
process.exitCode = problems.length ? 1 : 0;
