// Draws the OpenAPI document's routes with Swagger UI. It is only for reading, so it sends no requests.

const routes = document.getElementById("routes");

// Its own layout would give the page a second heading and a second <main>.
function RoutesAlone({ React, getComponent, specSelectors }) {
  const status = specSelectors.loadingStatus();
  if (status === "success") return React.createElement(getComponent("operations", true));
  return status === "failed" ? "The routes did not load. Check your signal and reload the page." : "Loading the routes…";
}

SwaggerUIBundle({
  domNode: routes,
  url: routes.dataset.document,
  plugins: [() => ({ components: { RoutesAlone } })],
  layout: "RoutesAlone",
  supportedSubmitMethods: [],
  syntaxHighlight: false, // Some of its colours are too faint to read.
});
