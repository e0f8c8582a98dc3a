//! Manages Alibaba Cloud resources through ROS stacks.
