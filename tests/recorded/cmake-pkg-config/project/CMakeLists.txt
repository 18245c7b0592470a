cmake_minimum_required(VERSION 3.16)
project(shop C)
find_package(PkgConfig REQUIRED)
pkg_check_modules(TILL REQUIRED libtill>=2)
