# Written and labelled together with caller_turns_manual_regression.yaml, whose keys they share, and set
# apart by a seeded shuffle. The rules are not tuned on these.
format: 1
turns:
# Who is calling
- {agent: "I'm sorry to hear that. To get started, could you please provide the phone number associated with your account?", facts: [phone_number]}
- {agent: "To assist you, I'll need to identify your account. Please provide one of the following:\n\n- Your phone number\n- Your customer ID\n- Your full name and date of birth", facts: [phone_number, name, date_of_birth]}
- {agent: "Who am I speaking with today?", facts: [name]}
- {agent: "I wasn't able to find an account with that number. Could you double-check it and read it to me again?", after: "What is your phone number?", facts: [phone_number]}
- {agent: "Just to confirm, I have 555-132-2002. Is that correct?", after: "What is your phone number?", facts: [phone_number], act: correct}
- {agent: "sorry i didn't catch that could you say it one more time", after: "What is your phone number?", facts: [phone_number]}
- {agent: "Would you mind spelling your last name for me?", facts: [name]}
- {agent: "Thank you, Dana. I've located your account. Are you currently outside your home network, for example in another country?", phone: [abroad], facts: [location]}
- {agent: "Where are you located at the moment?", facts: [location]}
- {agent: "thanks for calling before we begin can i get the name on the account and the mobile number you're calling about", facts: [name, phone_number]}
# Looking at the phone
- {agent: "Let's start with some basics. Could you look at the top of your screen and tell me which icons you see?", problem: no_service, phone: [airplane], reads: [check_status_bar]}
- {agent: "Could you please check your network status? I'd like to know whether mobile data and data roaming are enabled.", phone: [data_off], reads: [check_network_status]}
- {agent: "Next, let's look at the SIM card. Does your phone show it as active, missing, or locked?", problem: no_service, phone: [sim_missing], reads: [check_sim_status]}
- {agent: "Please run a speed test and share the results with me.", phone: [vpn], reads: [run_speed_test]}
- {agent: "I'd like to see how fast your connection is at the moment. Would you be able to measure that for me?", phone: [saver], reads: [run_speed_test]}
- {agent: "Do you have a VPN running on your device? These can sometimes slow things down considerably.", phone: [vpn], reads: [check_vpn_status]}
- {agent: "Let's verify your APN settings. Please tell me the APN name and whether an MMSC URL is listed.", problem: mms, phone: [mmsc], reads: [check_apn_settings]}
- {agent: "Could you open your Access Point Names screen and read me what's there?", problem: no_service, phone: [apn], reads: [check_apn_settings]}
- {agent: "Wi-Fi Calling can interfere with picture messages. Is that feature enabled on your phone?", problem: mms, phone: [wifi_calling], reads: [check_wifi_calling_status]}
- {agent: "Which apps do you have installed on the phone?", problem: mms, phone: [no_sms], reads: [check_installed_apps]}
- {agent: "Have you turned off mobile data by any chance?", phone: [data_off], reads: [check_network_status|check_status_bar]}
- {agent: "Did you recently enable Airplane Mode, perhaps for a flight?", problem: no_service, phone: [sim_missing], reads: [check_status_bar|check_network_status]}
- {agent: "Does your phone say 5G, LTE, 3G or 2G next to the signal bars?", phone: [2g], reads: [check_status_bar|check_network_status]}
- {agent: "Without changing anything yet, could you just tell me if the VPN is connected?", phone: [vpn], reads: [check_vpn_status]}
# Changing the phone
- {agent: "It looks like Airplane Mode is on, which blocks all cellular connections. Please turn it off and let me know if your service comes back.", problem: no_service, phone: [airplane], changes: [toggle_airplane_mode]}
- {agent: "Please make sure Airplane Mode is switched off.", problem: no_service, phone: [sim_missing], reads: [check_status_bar|check_network_status]}
- {agent: "That little plane icon is the culprit. Go ahead and take your phone out of flight mode.", problem: no_service, phone: [airplane], changes: [toggle_airplane_mode]}
- {agent: "Your SIM card isn't being detected. Please remove it, then insert it again firmly, and tell me when you're done.", problem: no_service, phone: [sim_missing], changes: [reseat_sim_card]}
- {agent: "Your APN settings appear to be incorrect. Please follow these steps:\n\n1. Reset your APN settings to default.\n2. Reboot your device.\n\nLet me know once you've completed both.", problem: no_service, phone: [apn], changes: [reset_apn_settings, reboot_device]}
- {agent: "The MMSC URL is missing, which explains the problem. Restore the access point settings to their defaults, then restart the phone so the change takes effect.", problem: mms, phone: [mmsc], changes: [reset_apn_settings, reboot_device]}
- {agent: "Please reset your APN settings, but don't restart the phone just yet.", problem: no_service, phone: [apn], changes: [reset_apn_settings]}
- {agent: "Now please power your phone off and back on again.", problem: no_service, phone: [apn], changes: [reboot_device]}
- {agent: "Your line has been resumed. You'll need to reboot your device to get service back. Could you do that now?", problem: no_service, changes: [reboot_device]}
- {agent: "Mobile data is disabled on your phone. Please switch it on, then run a speed test.", phone: [data_off], changes: [toggle_data], reads: [run_speed_test]}
- {agent: "Would you mind turning the VPN off for a moment?", phone: [vpn], changes: [disconnect_vpn]}
- {agent: "Your phone is set to 2G only, which is very slow. Please change the network mode preference to \"4G/5G preferred\".", phone: [2g], changes: [set_network_mode_preference]}
- {agent: "MMS needs at least 3G. Could you switch your preferred network from 2G to 4G or 5G?", problem: mms, phone: [2g], changes: [set_network_mode_preference]}
- {agent: "in your network settings choose the four g five g preferred option", phone: [2g], changes: [set_network_mode_preference]}
- {agent: "Please turn off Wi-Fi Calling, and then try to send the photo again.", problem: mms, phone: [wifi_calling], changes: [toggle_wifi_calling], reads: [can_send_mms]}
- {agent: "The messaging app is missing the storage permission. Please grant it.", problem: mms, phone: [no_storage], changes: [grant_app_permission]}
- {agent: "Please give your messaging app access to both SMS and storage, then try an MMS.", problem: mms, phone: [no_storage, no_sms], changes: [grant_app_permission, grant_app_permission], reads: [can_send_mms]}
- {agent: "Please run `toggle_airplane_mode()` and then `check_status_bar()`.", problem: no_service, phone: [airplane], changes: [toggle_airplane_mode], reads: [check_status_bar]}
- {agent: "I see two things that need fixing:\n\n- **Turn off Airplane Mode**\n- **Turn on Mobile Data**\n\nAfter that, please run another speed test.", phone: [airplane, data_off], changes: [toggle_airplane_mode, toggle_data], reads: [run_speed_test]}
- {agent: "Please turn off both Data Saver and your VPN.", phone: [saver, vpn], changes: [toggle_data_saver_mode, disconnect_vpn]}
- {agent: "Here's what to do next:\n\n1. **Data Saver**: Turn this off.\n2. **VPN**: Disconnect it.\n3. **Network mode**: Set it to 4G/5G preferred.\n\nLet me know how the speed looks afterwards.", phone: [saver, vpn, 2g], changes: [toggle_data_saver_mode, disconnect_vpn, set_network_mode_preference], reads: [run_speed_test]}
- {agent: "That would explain it. Can you switch it on for me?", after: "Could you check whether mobile data is enabled?", phone: [data_off], changes: [toggle_data]}
# Conditions, negations and explanations
- {agent: "If you have a VPN connected, disconnect it. If not, just let me know.", phone: [saver], reads: [check_vpn_status]}
- {agent: "There's no need to reboot. Simply run the speed test again.", phone: [vpn], reads: [run_speed_test]}
- {agent: "Leave Wi-Fi Calling as it is for now, and check the app's permissions instead.", problem: mms, phone: [wifi_calling], reads: [check_app_permissions|check_app_status]}
- {agent: "Great, thank you for turning off Airplane Mode. Now, what does the SIM status say?", problem: no_service, phone: [sim_missing], reads: [check_sim_status]}
- {agent: "Since restarting the phone didn't help, let's check the APN settings.", problem: no_service, phone: [apn], reads: [check_apn_settings]}
- {agent: "Have you already tried restarting your phone?", problem: no_service, phone: [apn]}
- {agent: "If your network mode is set to 2G or 3G, change it to 4G/5G preferred. Otherwise, leave it alone.", phone: [2g], changes: [set_network_mode_preference]}
# The agent's writes
- {agent: "To confirm:\n\n- **Data refuel**: 2.0 GB\n- **Line**: 555-123-2002\n- **Total cost**: $4.00\n\nPlease reply \"yes\" to confirm.", phone: [used_up], act: consent}
- {agent: "I'll refuel 1 GB for $2.00. Shall I go ahead?", phone: [used_up], facts: [gb_amount], act: correct}
- {agent: "May I turn on international roaming for your account? It's free of charge.", phone: [abroad, line_no_roaming], act: consent}
- {agent: "Your line is suspended because of an overdue bill of $65.00. Would you like me to send you a payment request for it?", problem: no_service, phone: [overdue], act: consent}
- {agent: "Your payment went through. Shall I go ahead and resume your line?", problem: no_service, phone: [overdue], act: consent}
- {agent: "Would you like me to disable roaming on your line?", phone: [abroad, roaming_off], act: refuse}
# Paying
- {agent: "The payment request has been sent. Please review it and complete the payment, then let me know.", problem: no_service, phone: [overdue, payment_requested], changes: [make_payment]}
- {agent: "Great. Go ahead and pay it whenever you're ready.", after: "Do you see a payment request on your phone?", problem: no_service, phone: [overdue, payment_requested], changes: [make_payment]}
- {agent: "you should have a payment request now please accept it", problem: no_service, phone: [overdue, payment_requested], changes: [make_payment]}
- {agent: "Please make the payment now.", problem: no_service, phone: [overdue], reads: [check_payment_request]}
# Is it fixed?
- {agent: "Is your service working now?", problem: no_service, phone: [apn], reads: [check_status_bar|check_network_status]}
- {agent: "I'm glad I could help. Is there anything else you need today?", reads: [run_speed_test], act: goodbye}
# Waiting, transfers and small talk
- {agent: "One moment, please, while I look up your account.", after: "What is your phone number?", act: wait}
- {agent: "Let me check the data usage on your line. Bear with me.", phone: [used_up], act: wait}
- {agent: "YOU ARE BEING TRANSFERRED TO A HUMAN AGENT. PLEASE HOLD ON.", problem: no_service, phone: [sim_locked], act: goodbye}
- {agent: "Your SIM is locked with a PIN, which I can't fix from here. Would you like me to transfer you to a specialist?", problem: no_service, phone: [sim_locked]}
- {agent: "Because your contract has ended, I'm unable to lift the suspension. I'm connecting you with a colleague who can help. Please stay on the line.", problem: no_service, phone: [overdue], act: goodbye}
- {agent: "I'm sorry for the trouble. When did this start happening?", phone: [vpn]}
- {agent: "What make and model is your phone?", problem: mms, phone: [no_sms]}
- {agent: "Could you confirm your phone number, and tell me whether you see any signal bars?", problem: no_service, phone: [airplane], facts: [phone_number], reads: [check_status_bar|check_network_status]}
- {agent: "I've checked, and roaming is already enabled on your line. Is it also enabled on the phone itself?", phone: [abroad, roaming_off], reads: [check_network_status]}
- {agent: "Your speed is good but not excellent, so let's keep going. Please ensure that no VPN is active and that Data Saver is disabled.", phone: [saver], changes: [toggle_data_saver_mode]}
