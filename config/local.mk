EXTRA_DIST += config/LICENSE config/multilib.yaml config/cmake config/lib

# The programs look for it from their own folder, so that the prefix can be moved.
installed_config = $(DESTDIR)$(bindir)/../share/hlsl-driver
list_config = (cd $(srcdir)/config && find -H LICENSE multilib.yaml lib $$more -type f)

# For a recipe that has set `folder`, and `more` to any further names.
install_config = $(list_config) | while read -r file; do \
	  $(MKDIR_P) "$$folder/$$(dirname "$$file")" && \
	  $(INSTALL_DATA) "$(srcdir)/config/$$file" "$$folder/$$file" || exit; \
	done
uninstall_config = $(list_config) | while read -r file; do rm -f "$$folder/$$file"; done

all-local:
	@test -e config/multilib.yaml || { rm -f config && $(LN_S) "$(abs_srcdir)/config" config; }

distclean-local:
	test ! -L config || rm config

install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(bindir)"
	folder="$(installed_config)" more=cmake; $(install_config)

uninstall-local:
	folder="$(installed_config)" more=cmake; $(uninstall_config)
