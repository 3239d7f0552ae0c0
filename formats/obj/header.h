/* What the comments at the top of an OBJ file say. */
#ifndef FORMATS_OBJ_HEADER_H
#define FORMATS_OBJ_HEADER_H

/* The metres in the unit that Maya's comment names; 0 for any other. It starts with its "#". */
double obj_unit_in_comment(const char *comment);

#endif
