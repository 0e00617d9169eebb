add_library(peep_stats STATIC
  control_client.cpp
  control_server.cpp
  descriptor.cpp
  frame.cpp
  frame_sink.cpp
  publisher.cpp
  report.cpp
  sample_board.cpp
  sample_text.cpp
  socket_address.cpp
  stream_writer.cpp
  text.cpp
  user_folder.cpp)
target_link_libraries(peep_stats PUBLIC Threads::Threads)
peep_compile_by_folder(peep_stats)

add_subdirectory(java)
