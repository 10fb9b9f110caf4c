/* rules.h: rules of dependencies, for Make and Ninja. */
#ifndef HLSL_DRIVER_COMMANDS_RULES_H
#define HLSL_DRIVER_COMMANDS_RULES_H

#include "driver/driver.h"

/* Reports a path that no rule can name. */
bool put_dependency_rule(struct driver *driver, struct buffer *rule, const text_list *targets,
                         const text_list *inputs);

/* So that Make does not stop when one of them is gone. */
void put_empty_rules(struct driver *driver, struct buffer *rule, const text_list *inputs);

#endif
