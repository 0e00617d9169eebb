# The installed tree can be moved: `peep` finds everything from its own place, so the folders' names are fixed.
set(man_page ${CMAKE_CURRENT_BINARY_DIR}/peep.1)
add_custom_command(OUTPUT ${man_page} COMMAND peep --man-page > ${man_page} DEPENDS peep VERBATIM)

# All that is installed, without the tests and benchmarks.
add_custom_target(product ALL DEPENDS ${man_page})
add_dependencies(product peep jvm peep-monitor peep_api)

install(TARGETS peep RUNTIME DESTINATION bin)
install(TARGETS jvm peep-monitor LIBRARY DESTINATION lib/peep RUNTIME DESTINATION lib/peep)
install(FILES ${PEEP_API_JAR} ${PEEP_SOURCE_JAR} ${PEEP_SUITE_JAR} DESTINATION lib/peep)

install(FILES ${man_page} DESTINATION share/man/man1)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME peep)
install(FILES completion.zsh DESTINATION share/zsh/site-functions RENAME _peep)

# Laid out as in the checkout, so that the manual's links and examples work.
install(FILES ../README.md ../LICENSE NOTICES DESTINATION share/doc/peep)
install(DIRECTORY ../docs ../programs DESTINATION share/doc/peep PATTERN bench EXCLUDE PATTERN *.class EXCLUDE)
