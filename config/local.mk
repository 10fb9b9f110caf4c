EXTRA_DIST += config/LICENSE config/multilib.yaml config/cmake config/lib

# The programs look for it from their own folder, so that the prefix can be moved.
installed_config = $(DESTDIR)$(bindir)/../share/hlsl-driver
list_config = cd $(srcdir)/config && find -H LICENSE multilib.yaml cmake lib

all-local:
	@test -e config/multilib.yaml || { rm -f config && $(LN_S) "$(abs_srcdir)/config" config; }

distclean-local:
	test ! -L config || rm config

install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(bindir)"
	($(list_config) -type f) | while read -r file; do \
	  $(MKDIR_P) "$(installed_config)/$$(dirname "$$file")" && \
	  $(INSTALL_DATA) "$(srcdir)/config/$$file" "$(installed_config)/$$file" || exit; \
	done

uninstall-local:
	($(list_config) -type f) | while read -r file; do rm -f "$(installed_config)/$$file"; done
