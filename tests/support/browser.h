/* Opens pages in headless Chromium, for end-to-end tests. Use it in a SCRATCH_TEST. */
#ifndef KUMITE_TESTS_BROWSER_H
#define KUMITE_TESTS_BROWSER_H

/* Opens a copy of the page, and returns the text that the body of a JavaScript function returns there once
   the page's own scripts have run. It is good until the next command. Skips the test if chromium is not
   installed. */
const char *browser_run(const char *path, const char *script);

#endif
