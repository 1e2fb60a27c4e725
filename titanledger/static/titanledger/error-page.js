// Why a request was turned away, if the error page says so in words that hold wherever they are shown.
export function causeIn(page) {
  return new DOMParser().parseFromString(page, "text/html").querySelector("[data-error-page] [data-cause]")?.textContent;
}
