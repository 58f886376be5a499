include(GNUInstallDirs)

set(manual ${CMAKE_CURRENT_BINARY_DIR}/fairdeal.1)
configure_file(fairdeal.1 ${manual} @ONLY)
file(ARCHIVE_CREATE OUTPUT ${manual}.gz PATHS ${manual} FORMAT raw COMPRESSION GZip)

set(example ${PROJECT_SOURCE_DIR}/config/fairdeal.toml)
install(TARGETS fairdeal)
install(FILES ${manual}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)
install(FILES ${example} fairdeal.service haproxy.cfg prometheus/alerts.yml
  prometheus/prometheus.yml DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)

# Only the package writes outside the prefix.
install(FILES ${example} DESTINATION /etc/fairdeal COMPONENT service EXCLUDE_FROM_ALL)
install(FILES fairdeal.service DESTINATION lib/systemd/system COMPONENT service EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS
  ${PROJECT_BINARY_DIR} fairdeal Unspecified /
  ${PROJECT_BINARY_DIR} fairdeal service /)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
  GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_CONTACT "Fairdeal maintainers")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Runs Hold'em and Omaha tables over WebSockets, with a web client, a signed
history that anyone can audit, an admin API and Prometheus metrics.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS adduser)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/debian/)
include(CPack)
