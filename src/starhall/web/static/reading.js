/** The rules as a page of their own: go to the rule that the link asked for. */

import { showFound } from "/static/web/reader.js";

showFound(document);
