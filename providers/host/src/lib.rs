//! The built-in provider of files, directories, commands and passwords.
