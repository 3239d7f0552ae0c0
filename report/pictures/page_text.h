/* web/viewer/page.html with its style and script, as embed_page.cmake makes it. Each ends with a
 * NUL.
 */
#ifndef REPORT_PICTURES_PAGE_TEXT_H
#define REPORT_PICTURES_PAGE_TEXT_H

extern const unsigned char page_before_reports[], page_after_reports[];

#endif
