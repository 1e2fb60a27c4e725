// Draws the OpenAPI document's routes with Swagger UI. It is only for reading, so it sends no requests.

const routes = document.getElementById("routes");

// Past 150 rows its own list draws only those in view, which hides the rest from Find and from screen readers.
function everyRoute({ React, getComponent, specSelectors }) {
  const [Topic, Route] = [getComponent("OperationTag", true), getComponent("OperationContainer", true)];
  const topics = specSelectors.taggedOperations().map((tagObj, tag) => {
    const rows = tagObj.get("operations").map((op) => {
      const [path, method, specPath] = ["path", "method", "specPath"].map((name) => op.get(name));
      return React.createElement(Route, { key: `${method} ${path}`, op, path, method, specPath, tag });
    });
    return React.createElement(Topic, { key: tag, tagObj, tag, specUrl: specSelectors.url() }, rows.toArray());
  });
  return topics.valueSeq().toArray();
}

// Its own layout would give the page a second heading and a second <main>.
function RoutesAlone(system) {
  const status = system.specSelectors.loadingStatus();
  if (status === "success") return everyRoute(system);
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
